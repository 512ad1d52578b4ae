/** Makes a build differ from its source by one piece of text. */
module.exports = function (source) {
  const { from, to } = this.getOptions();
  return source.replace(from, to);
};
