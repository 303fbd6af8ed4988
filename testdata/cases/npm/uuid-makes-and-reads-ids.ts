import { v3, v4, v5, v7, parse, stringify, validate, version } from 'uuid';

const named: string = v5('example.com', v5.DNS);
export default () => [named, v3('example.com', v3.DNS), stringify(parse(named)), validate(v4()), version(v7())];
