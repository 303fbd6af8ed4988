// fails: exception can never settle
module.exports = () => new Promise(() => {});
