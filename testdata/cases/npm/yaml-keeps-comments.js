const YAML = require('yaml');

const document = YAML.parseDocument('# gates\nbase: &base { flow: 1.5 }\nnorth:\n  <<: *base\n  note: |\n    shut\n', { merge: true });
document.setIn(['north', 'tags'], ['old', 'no']);
return [document.toJS(), String(document), YAML.parseDocument('a: [1\nb: 2').errors[0].message];
