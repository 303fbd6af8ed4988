// oracle: none
import { basename } from 'node:path';
const name: string = await Promise.resolve(basename('/a/b.txt'));
if (!name) return
return (
  // A line of a template is no import.
  `${name}
import x from "y";`
);
