const Turndown = require('turndown');

return new Turndown({ headingStyle: 'atx', codeBlockStyle: 'fenced' }).turndown(
  '<h1>Gates &amp; weirs</h1><p>See <a href="/n">the <b>north</b> one</a><ol><li>open<li>shut</ol><pre><code class="language-js">go()</code></pre>',
);
