const urls = ['data:,a%20b#c', 'data:text/plain;base64,Wm/Dqw==', 'data:Application/JSON; charset=UTF-8,{"a":1}', 'data:;charset=x,1', 'data:;base64,YQ', 'data:;base64,a'];
return Promise.all(urls.map((url) => fetch(url).then(
  async (reply) => [reply.status, reply.type, reply.url, reply.headers.get('content-type'), await reply.text()].join(' | '),
  (error) => `${error.message}: ${error.cause.message}`,
)));
