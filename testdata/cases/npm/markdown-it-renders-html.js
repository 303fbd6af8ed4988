import MarkdownIt from 'markdown-it';

const text = `# "Gates" -- a list

| gate | flow |
|---|--:|
| *north* | 1&frac12; |

See example.com or <https://bücher.example/ä>, ~~not~~ \`<code>\`.`;
export default () => new MarkdownIt({ linkify: true, typographer: true }).render(text);
