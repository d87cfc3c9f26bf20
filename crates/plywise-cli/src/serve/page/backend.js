// The way to the server. A site without one has `../site/backend.js` in its place.

/**
 * @param {string} path A route, and its query.
 * @param {RequestInit} options
 */
export const send = (path, options) => fetch(`api/${path}`, options);
