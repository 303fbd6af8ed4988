// oracle: none
// fails: exception does not support the numberingSystem arab
return (1).toLocaleString('en', { numberingSystem: 'arab' });
