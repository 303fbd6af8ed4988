// oracle: none
// fails: exception does not support the calendar japanese
return new Date(0).toLocaleDateString('ja-u-ca-japanese');
