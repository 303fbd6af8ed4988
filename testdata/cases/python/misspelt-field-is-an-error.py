# fails: exception there is no field 'task'
return input.task
