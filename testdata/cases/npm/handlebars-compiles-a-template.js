const Handlebars = require('handlebars');

Handlebars.registerHelper('upper', (text) => text.toUpperCase());
Handlebars.registerPartial('row', '{{@index}}. {{upper name}}{{#if open}} (open){{/if}}\n');
const render = Handlebars.compile('# {{title}}\n{{#each gates}}{{> row}}{{else}}none{{/each}}');
let problem;
try {
  Handlebars.compile('{{#if a}}')({});
} catch (error) {
  problem = error.message;
}
return render({ title: '<Gates>', gates: [{ name: 'north', open: true }, { name: 'south' }] }) + problem;
