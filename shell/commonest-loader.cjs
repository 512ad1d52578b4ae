// A loader for a list of passwords in order of use, which keeps its head.

/** @param {string} json */
module.exports = (json) => JSON.stringify(/** @type {string[]} */ (JSON.parse(json)).slice(0, 5000));
