# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Postman
description: Manages Postman collections, environments and workspaces.
domain: code
status: active
safety_level: high
official_name: com.postman/postman-mcp-server
repository: https://github.com/postmanlabs/postman-mcp-server
tags: [api, testing]
auth: { type: api_key }
inputs:
  POSTMAN_API_KEY:
    description: A key from your Postman account.
    secret: true
    probe_value: not-a-real-key
  POSTMAN_HOST:
    description: For the hosted server, the region that holds your account.
    default: mcp.postman.com
    choices: [mcp.postman.com, mcp.eu.postman.com]
  POSTMAN_REGION:
    description: For the package, the region that holds your account.
    default: us
    choices: [us, eu]
sources:
  - type: remote
    url: https://${POSTMAN_HOST}/mcp
    headers:
      Authorization: Bearer ${POSTMAN_API_KEY}
  - type: npm
    package: "@postman/postman-mcp-server"
    version: 2.13.0
    args: [--full, [--region, "${POSTMAN_REGION}"]] # --full gives the hosted server's tools
    env:
      POSTMAN_API_KEY: ${POSTMAN_API_KEY}
tools:
  addApiCatalogSystemEnvironmentAssociations:
    description: Links workspaces' environments to a stage of the API catalog.
  addWorkspaceToPrivateNetwork:
    description: Offers a workspace on the team's private network.
  approveDenyAccessRequest:
    description: Grants or refuses a request for access to a team.
  createAccessRequest:
    description: Asks for access to a team, or for a higher role in it.
  createApiCatalogSystemEnvironment:
    description: Adds a stage, such as production, to the API catalog.
  createCollection:
    description: Adds a collection.
  createCollectionComment:
    description: Adds a comment to a collection.
  createCollectionFolder:
    description: Adds a folder to a collection.
  createCollectionFork:
    description: Adds a fork to a collection.
  createCollectionPullRequest:
    description: Adds a pull request to a collection.
  createCollectionRequest:
    description: Adds a request to a collection.
  createCollectionResponse:
    description: Adds a saved response to a collection.
  createComponent:
    description: Adds a shared component.
  createComponentVersion:
    description: Adds a version to a shared component.
  createEnvironment:
    description: Adds an environment.
  createFolderComment:
    description: Adds a comment to a folder.
  createMock:
    description: Adds a mock server.
  createMockServerResponse:
    description: Adds a saved response to a mock server.
  createMonitor:
    description: Adds a monitor.
  createPackage:
    description: Adds a script package.
  createRequestComment:
    description: Adds a comment to a request.
  createResponseComment:
    description: Adds a comment to a saved response.
  createSdk:
    description: Has an SDK generated for one language.
  createSdkGitConnection:
    description: Adds a link between an SDK and a repository.
  createSpec:
    description: Adds a specification.
  createSpecFile:
    description: Adds a file to a specification.
  createTeam:
    description: Adds a team.
  createWorkspace:
    description: Adds a workspace.
  createWorkspaceUpdate:
    description: Posts an announcement in a workspace.
  deleteApiCollectionComment:
    description: Removes a comment from an API collection.
  deleteCollection:
    description: Removes a collection.
  deleteCollectionComment:
    description: Removes a comment from a collection.
  deleteCollectionFolder:
    description: Removes a folder from a collection.
  deleteCollectionRequest:
    description: Removes a request from a collection.
  deleteCollectionResponse:
    description: Removes a saved response from a collection.
  deleteEnvironment:
    description: Removes an environment.
  deleteFolderComment:
    description: Removes a comment from a folder.
  deleteMock:
    description: Removes a mock server.
  deleteMockServerResponse:
    description: Removes a saved response from a mock server.
  deleteMonitor:
    description: Removes a monitor.
  deletePackage:
    description: Removes a script package.
  deleteRequestComment:
    description: Removes a comment from a request.
  deleteResponseComment:
    description: Removes a comment from a saved response.
  deleteSdk:
    description: Removes an SDK.
  deleteSpec:
    description: Removes a specification.
  deleteSpecFile:
    description: Removes a file from a specification.
  deleteWorkspace:
    description: Removes a workspace.
  deleteWorkspaceUpdate:
    description: Removes an announcement.
  detectedSecretsQueries:
    description: Finds credentials that the team has left exposed.
  duplicateCollection:
    description: Copies a collection to another workspace.
  generateCollection:
    description: Makes a collection from a specification.
  generateSpecFromCollection:
    description: Makes an OpenAPI specification from a collection.
  getAllComponents:
    description: Names the team's shared components.
  getAllSpecs:
    description: Names a workspace's specifications.
  getAllWorkspaceRoles:
    description: Names the roles that a workspace can give.
  getAnalyticsData:
    description: Returns usage figures.
  getAnalyticsMetadata:
    description: Says which usage figures there are.
  getApiCatalogDiscoveryService:
    description: Returns one service that Postman has noticed.
  getApiCatalogDiscoveryServices:
    description: Names the services that Postman has noticed.
  getApiCatalogService:
    description: Reports on one service of the API catalog.
  getApiCatalogServiceCiRuns:
    description: Lists a service's runs in CI.
  getApiCatalogServiceEndpoints:
    description: Names the endpoints that a service was seen to have.
  getApiCatalogServiceMonitorRuns:
    description: Lists a service's scheduled checks.
  getApiCatalogServiceSpecificationLints:
    description: Lists the style checks of a service's specification.
  getApiCatalogServices:
    description: Names the services in one stage of the API catalog.
  getApiCatalogSystemEnvironment:
    description: Returns one stage of the API catalog.
  getApiCatalogSystemEnvironmentAssociations:
    description: Names the environments that are linked to a stage of the API catalog.
  getApiCatalogSystemEnvironments:
    description: Names the stages of the API catalog.
  getApiDiscoveryInstructions:
    description: Tells the model how to look for APIs.
  getAsyncSpecTaskStatus:
    description: Says how far the making of a specification has come.
  getAuditLogEventActions:
    description: Names the kinds of event in the audit log.
  getAuditLogs:
    description: Returns the team's audit log.
  getAuthenticatedUser:
    description: Says whose key this is.
  getCodeGenerationInstructions:
    description: Tells the model how to write client code for an API.
  getCollection:
    description: Returns one collection.
  getCollectionComments:
    description: Returns the comments of a collection.
  getCollectionFolder:
    description: Returns a folder of a collection.
  getCollectionForks:
    description: Returns the forks of a collection.
  getCollectionPullRequests:
    description: Returns the pull requests of a collection.
  getCollectionRequest:
    description: Returns a request of a collection.
  getCollectionResponse:
    description: Returns a saved response of a collection.
  getCollectionTags:
    description: Returns the tags of a collection.
  getCollectionUpdatesTasks:
    description: Says how far a change to a collection has come.
  getCollections:
    description: Names a workspace's collections.
  getCollectionsForkedByUser:
    description: Names your forks of collections.
  getComponent:
    description: Returns one shared component.
  getComponentDraft:
    description: Returns a draft of a shared component.
  getComponentVersion:
    description: Returns a version of a shared component.
  getComponentVersions:
    description: Returns the versions of a shared component.
  getContextGraphAsk:
    description: Returns the answer to a question about the team's software.
  getDetectedSecretsLocations:
    description: Says where an exposed credential appears.
  getDuplicateCollectionTaskStatus:
    description: Says how far the copying of a collection has come.
  getEnabledTools:
    description: Says which of this server's tools are switched on.
  getEnvironment:
    description: Returns one environment.
  getEnvironments:
    description: Names your environments.
  getFolderComments:
    description: Returns the comments of a folder.
  getGeneratedCollectionSpecs:
    description: Names the specification that was made from a collection.
  getGroup:
    description: Returns one user group.
  getGroups:
    description: Names your user groups.
  getInstalledApiMaintenanceInstructions:
    description: Tells the model how to keep generated client code current.
  getMock:
    description: Returns one mock server.
  getMockServerResponse:
    description: Returns a saved response of a mock server.
  getMockServerResponses:
    description: Returns the saved responses of a mock server.
  getMocks:
    description: Names your mock servers.
  getMonitor:
    description: Returns one monitor.
  getMonitorRunResults:
    description: Returns what one run of a monitor found.
  getMonitors:
    description: Names your monitors.
  getPackage:
    description: Returns one script package.
  getPackages:
    description: Names your script packages.
  getPostmanContextOverview:
    description: Introduces the model to Postman's concepts.
  getPullRequest:
    description: Returns one pull request.
  getRequestComments:
    description: Returns the comments of a request.
  getResponseComments:
    description: Returns the comments of a saved response.
  getSdk:
    description: Returns one SDK.
  getSdkDownloadUrl:
    description: Gives a temporary link to an SDK's archive.
  getSdkGitConnection:
    description: Returns one link between an SDK and a repository.
  getSdkGitConnectionPullRequests:
    description: Returns the pull requests of a link between an SDK and a repository.
  getSdkGitConnections:
    description: Names your links between SDKs and repositories.
  getSdks:
    description: Names your SDKs.
  getSecretTypes:
    description: Names the kinds of credential that the scanner knows.
  getSourceCollectionStatus:
    description: Says whether a fork differs from its source.
  getSpec:
    description: Returns one specification.
  getSpecCollections:
    description: Names the collections that were made from a specification.
  getSpecDefinition:
    description: Returns the whole text of a specification.
  getSpecFile:
    description: Returns a file of a specification.
  getSpecFiles:
    description: Returns the files of a specification.
  getStatusOfAnAsyncApiTask:
    description: Says how far a background task has come.
  getTaggedEntities:
    description: Finds what has a tag.
  getTeam:
    description: Returns one team.
  getTeamAccessRequests:
    description: Returns the access requests of a team.
  getTeamSettings:
    description: Returns the settings of a team.
  getTeamUser:
    description: Returns one member of the team.
  getTeamUsers:
    description: Names the members of the team.
  getTeams:
    description: Names your teams.
  getWorkspace:
    description: Returns one workspace.
  getWorkspaceActivityFeed:
    description: Says what has happened in a workspace.
  getWorkspaceGlobalVariables:
    description: Returns the global variables of a workspace.
  getWorkspaceRoles:
    description: Says who may do what in a workspace.
  getWorkspaceTags:
    description: Returns the tags of a workspace.
  getWorkspaceUpdate:
    description: Returns one announcement.
  getWorkspaceUpdates:
    description: Lists a workspace's announcements.
  getWorkspaces:
    description: Names your workspaces.
  listMonitorExecutions:
    description: Lists the times that a monitor was set off.
  listPrivateNetworkAddRequests:
    description: Names the workspaces that wait to join the private network.
  listPrivateNetworkWorkspaces:
    description: Names the workspaces on the private network.
  listRunsForExecution:
    description: Lists the runs of one of those times.
  managePartnerWorkspaceInvites:
    description: Invites partners to a workspace, or removes them.
  manageTeamMemberRoles:
    description: Gives roles to a team's members, or takes them away.
  mergeCollectionFork:
    description: Brings a fork's changes into its source. Postman has deprecated it.
  patchCollection:
    description: Changes some of a collection's fields.
  patchEnvironment:
    description: Changes some of an environment's fields.
  patchWorkspaceUpdate:
    description: Rewords an announcement.
  postApiCatalogDiscoveryServices:
    description: Tells the API catalog of more services.
  publishDocumentation:
    description: Makes a collection's documentation public.
  publishMock:
    description: Lets anyone call a mock server.
  pullCollectionChanges:
    description: Brings a source's changes into its fork.
  putCollection:
    description: Overwrites a whole collection.
  putEnvironment:
    description: Overwrites a whole environment.
  removeApiCatalogSystemEnvironmentAssociations:
    description: Unlinks workspaces' environments from a stage of the API catalog.
  removeTeamMembers:
    description: Takes people or groups out of a team.
  removeWorkspaceFromPrivateNetwork:
    description: Takes a workspace off the team's private network.
  resolveCommentThread:
    description: Marks a discussion as settled.
  respondPrivateNetworkAddRequest:
    description: Lets a workspace onto the private network, or turns it down.
  reviewPullRequest:
    description: Records a decision on a pull request.
  runCollection:
    description: Sends a collection's requests, and reports on their tests.
  runMonitor:
    description: Has a monitor check now.
  searchLearningCenter:
    description: Finds pages in Postman's documentation.
  searchPostmanElements:
    description: Finds requests, collections, workspaces and the like.
  submitContextGraphAsk:
    description: Puts a question about the team's software.
  syncCollectionWithSpec:
    description: Brings a collection in line with its specification.
  syncSpecWithCollection:
    description: Brings a specification in line with its collection.
  transferCollectionFolders:
    description: Puts folders, or copies of them, somewhere else.
  transferCollectionRequests:
    description: Puts requests, or copies of them, somewhere else.
  transferCollectionResponses:
    description: Puts saved responses, or copies of them, under another request.
  transferWorkspaceElement:
    description: Puts an item, or a copy of it, in another workspace.
  transferWorkspaceToTeam:
    description: Hands a workspace to another team.
  unpublishDocumentation:
    description: Takes a collection's documentation off the web.
  unpublishMock:
    description: Makes a mock server private.
  updateApiCatalogSystemEnvironment:
    description: Changes a stage of the API catalog.
  updateApiCollectionComment:
    description: Changes a comment of an API collection.
  updateCollectionComment:
    description: Changes a comment of a collection.
  updateCollectionFolder:
    description: Changes a folder of a collection.
  updateCollectionRequest:
    description: Changes a request of a collection.
  updateCollectionResponse:
    description: Changes a saved response of a collection.
  updateCollectionTags:
    description: Changes the tags of a collection.
  updateComponent:
    description: Changes a shared component.
  updateComponentDraft:
    description: Changes a draft of a shared component.
  updateDetectedSecretResolutions:
    description: Notes what was done about an exposed credential.
  updateFolderComment:
    description: Changes a comment of a folder.
  updateMock:
    description: Changes a mock server.
  updateMockServerResponse:
    description: Changes a saved response of a mock server.
  updateMonitor:
    description: Changes a monitor.
  updatePackage:
    description: Changes a script package.
  updatePullRequest:
    description: Changes a pull request.
  updateRequestComment:
    description: Changes a comment of a request.
  updateResponseComment:
    description: Changes a comment of a saved response.
  updateSdkGitConnection:
    description: Changes a link between an SDK and a repository.
  updateSpecFile:
    description: Changes a file of a specification.
  updateSpecProperties:
    description: Renames a specification, or changes its other details.
  updateTeamSettings:
    description: Changes the settings of a team.
  updateWorkspace:
    description: Changes a workspace.
  updateWorkspaceGlobalVariables:
    description: Changes the global variables of a workspace.
  updateWorkspaceRoles:
    description: Changes who may do what in a workspace.
  updateWorkspaceTags:
    description: Changes the tags of a workspace.
