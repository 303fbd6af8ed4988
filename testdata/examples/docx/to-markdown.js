// Turns a Word document in the home folder into Markdown. In this folder:
//
//   npm install
//   cp inspection.docx ~
//   sluice exec to-markdown.js --allow-read ~/inspection.docx
const path = require('path');
const mammoth = require('mammoth');

module.exports = async function () {
  const { value, messages } = await mammoth.convertToMarkdown({ path: path.join(process.env.HOME, 'inspection.docx') });
  for (const { message } of messages) console.warn(message);
  return value;
};
