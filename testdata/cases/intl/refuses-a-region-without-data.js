// oracle: none
// fails: exception does not support the locale de-LU
return (1234.5).toLocaleString(['de-LU', 'de']);
