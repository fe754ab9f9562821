# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Azure
description: Lists and manages the resources of your Azure subscriptions.
domain: cloud
status: active
safety_level: restricted
official_name: com.microsoft/azure
repository: https://github.com/microsoft/mcp
tags: [azure, infrastructure]
notes: Acts with the Azure sign-in that it finds on your machine.
sources:
  - type: npm
    package: "@azure/mcp"
    version: 2.0.5
    args: [server, start]
    env:
      AZURE_MCP_COLLECT_TELEMETRY: "false"
tools:
  acr:
    description: Works with container registries.
  advisor:
    description: Works with Advisor's recommendations.
  aks:
    description: Works with Kubernetes clusters.
  appconfig:
    description: Works with App Configuration stores and their settings.
  applens:
    description: Looks for the cause of a resource's fault.
  applicationinsights:
    description: Works with Application Insights components.
  appservice:
    description: Works with App Service web apps.
  azd:
    description: Drives the Azure Developer CLI.
  azuremigrate:
    description: Helps to plan and generate a landing zone.
  azureterraformbestpractices:
    description: Gives advice on writing Terraform for Azure.
  bicepschema:
    description: Gives the Bicep schema of a resource type.
  cloudarchitect:
    description: Suggests an architecture for stated needs.
  communication:
    description: Works with Communication Services, which can send text messages.
  compute:
    description: Works with virtual machines and their scale sets.
  confidentialledger:
    description: Works with the entries of a Confidential Ledger.
  containerapps:
    description: Works with Container Apps.
  cosmos:
    description: Works with Cosmos DB accounts and their data.
  datadog:
    description: Works with the resources that Datadog monitors.
  deploy:
    description: Plans the deployment of an application.
  deviceregistry:
    description: Works with Device Registry resources.
  documentation:
    description: Finds pages in Microsoft's documentation.
  eventgrid:
    description: Works with Event Grid topics and subscriptions.
  eventhubs:
    description: Works with Event Hubs and their namespaces.
  extension_azqr:
    description: Writes a compliance report with Azure Quick Review.
  extension_cli_generate:
    description: Suggests an az command for a goal.
  extension_cli_install:
    description: Says how to install Azure's command-line tools.
  fileshares:
    description: Works with file shares.
  foundry:
    description: Works with Foundry models, agents and evaluations.
  foundryextensions:
    description: Works with Foundry's OpenAI models, knowledge indexes and threads.
  functionapp:
    description: Works with function apps.
  functions:
    description: Gives templates for Azure Functions code.
  get_azure_bestpractices:
    description: Gives advice on coding for, running and deploying to Azure.
  grafana:
    description: Works with Managed Grafana workspaces.
  group_list:
    description: Names a subscription's resource groups.
  group_resource_list:
    description: Names what is in a resource group.
  keyvault:
    description: Works with key vaults and what they hold.
  kusto:
    description: Works with Data Explorer clusters and their data.
  loadtesting:
    description: Works with load tests and their runs.
  managedlustre:
    description: Works with Managed Lustre file systems.
  marketplace:
    description: Works with Marketplace products.
  monitor:
    description: Works with Azure Monitor logs and metrics.
  mysql:
    description: Works with MySQL servers and their data.
  policy:
    description: Works with policy definitions and assignments.
  postgres:
    description: Works with PostgreSQL servers and their data.
  pricing:
    description: Looks up list prices.
  quota:
    description: Reports quotas, their use, and where a resource type is offered.
  redis:
    description: Works with Redis resources.
  resourcehealth:
    description: Reports whether resources and services are up.
  role:
    description: Works with role assignments.
  search:
    description: Works with AI Search services and indexes.
  servicebus:
    description: Works with Service Bus queues and topics.
  servicefabric:
    description: Works with Service Fabric clusters.
  signalr:
    description: Works with SignalR services.
  speech:
    description: Turns speech into text, and text into speech.
  sql:
    description: Works with Azure SQL servers and databases.
  storage:
    description: Works with storage accounts and their blobs.
  storagesync:
    description: Works with File Sync services and groups.
  subscription_list:
    description: Names the subscriptions that you can reach.
  virtualdesktop:
    description: Works with Virtual Desktop resources.
  wellarchitectedframework:
    description: Gives design advice from the Well-Architected Framework.
  workbooks:
    description: Works with workbooks.
