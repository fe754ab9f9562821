/** The mark in the header and on the browser's tab: a list on a tile. */
export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
  <rect width="32" height="32" rx="8" fill="#3b4fd8"/>
  <path d="M8.5 10h.01M14 10h10M8.5 16h.01M14 16h10M8.5 22h.01M14 22h6" fill="none" stroke="#fff" stroke-width="3" stroke-linecap="round"/>
</svg>
`;
