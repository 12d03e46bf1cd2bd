"""Starlette's test client, at less cost for each request."""

import httpx
from starlette.testclient import TestClient


class AppClient(TestClient):
    """Hands a request to the app's thread once, where its parent does so ten times to stream the reply."""

    def __init__(self, app, base_url="http://127.0.0.1", **options):
        super().__init__(app, base_url=base_url, **options)
        self._asgi = httpx.ASGITransport(app, client=("127.0.0.1", 50000))

    def _transport_for_url(self, url):
        if self.portal is None or url.scheme in ("ws", "wss"):
            return super()._transport_for_url(url)
        return httpx.MockTransport(lambda request: self.portal.call(self._reply_to, request))

    async def _reply_to(self, request):
        reply = await self._asgi.handle_async_request(request)
        body = b"".join([part async for part in reply.stream])
        return httpx.Response(reply.status_code, headers=reply.headers, stream=httpx.ByteStream(body))
