// fails: exception JSON cannot hold
return () => 1;
