import Ajv from 'ajv';
import addFormats from 'ajv-formats';

const ajv = addFormats(new Ajv({ allErrors: true }));
const validate = ajv.compile({
  type: 'object',
  properties: { mail: { type: 'string', format: 'email' }, due: { type: 'string', format: 'date', formatMinimum: '2024-01-01' } },
});
export default () => [
  Ajv === require('ajv'),
  validate({ mail: 'gate@example.com', due: '2024-02-29' }),
  validate({ mail: 'gate', due: '2023-02-28' }),
  ajv.errorsText(validate.errors),
];
