module.exports = () => 'the entry point';
return 'the body';
