const { XMLParser, XMLBuilder, XMLValidator } = require('fast-xml-parser');

const options = { ignoreAttributes: false, format: true };
const tree = new XMLParser(options).parse('<feed><item id="1">Locks &amp; weirs</item><item id="2"><![CDATA[<b>]]></item><n>0x1F</n></feed>');
return [tree, new XMLBuilder(options).build(tree), XMLValidator.validate('<a><b></a>')];
