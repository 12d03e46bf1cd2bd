"""Stand-ins for the push and chat services, and for a browser. No request leaves the process."""

import json
import secrets
from base64 import urlsafe_b64encode
from email import message_from_bytes

import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from formulade.web.startup.app import make_app
from formulade.web.startup.settings import Settings
from tests.web.client import AppClient
from tests.web.conftest import bearer
from tests.web.online import asked, play

CHAT = "https://chat.invalid"


class Services:
    """Takes every post of a server's courier, and replies as told."""

    def __init__(self):
        self.posts, self.reply = [], lambda request: httpx.Response(201)

    def serve(self, app):
        def take(request):
            self.posts.append(request)
            return self.reply(request)

        app.state.courier.client = httpx.Client(transport=httpx.MockTransport(take))
        return app

    def client(self, database, token):
        """Of a server that has just started. Its chores do not run, so a test says when word goes."""
        app = self.serve(make_app(database, Settings(webhook_hosts=(CHAT,))))
        return AppClient(app, headers=bearer(token))

    def answer_with(self, status, **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        self.reply = lambda request: httpx.Response(status, headers=named)

    def take(self, address):
        taken = [post for post in self.posts if str(post.url).startswith(address)]
        self.posts = [post for post in self.posts if post not in taken]
        return taken


def deliver(client, passes=1):
    for _ in range(passes):
        client.app.state.courier.deliver()


def pass_the_turn(*players):
    """Plays on until somebody else is asked, and gives them."""
    player = asked(*players)
    while asked(*players) is player:
        play(player)
    return asked(*players)


def spoil_a_list(*players, otherwise="ask"):
    """One driver orders a single cell, and the car ahead then stops on it. Gives the first."""
    while True:
        mover = asked(*players)
        (waiting,) = set(players) - {mover}
        if mover.prompt["kind"] == "move" and (early := waiting.update["early"]):
            if early["kind"] == "gear":
                waiting.send("orders", answer={"gear": max(option["gear"] for option in early["options"])})
            own, wanted = ([o["move"] for o in q["options"]] for q in (mover.prompt, waiting.update["early"]))
            if (both := [cell for cell in wanted if cell in own]) and len(wanted) > 1:
                waiting.send("orders", answer={"moves": both[:1], "otherwise": otherwise})
                mover.answer(move=both[0])
                asked(*players)
                return waiting
        play(mover)


def chat_message(post):
    """Its JSON, and the file that came with it."""
    kind = post.headers["content-type"]
    if kind == "application/json":
        return json.loads(post.read()), None
    form = message_from_bytes(f"Content-Type: {kind}\n\n".encode() + post.read()).get_payload()
    parts = {
        part.get_param("name", header="content-disposition"): part.get_payload(decode=True) for part in form
    }
    return json.loads(parts["payload_json"]), parts["files[0]"]


def _base64(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


class Device:
    def __init__(self, services, host="fcm.googleapis.com"):
        self.services, self.endpoint = services, f"https://{host}/send/{secrets.token_hex(8)}"
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def subscription(self):
        keys = {"p256dh": _base64(self.public), "auth": _base64(self.auth)}
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}

    def subscribe(self, client, **headers):
        assert client.put("/api/push/device", json=self.subscription, headers=headers).status_code == 204
        return self

    def decrypt(self, body):
        """By RFC 8291, and not by the library that encrypts."""
        salt, theirs, sealed = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(
            ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), theirs)
        )
        secret = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.public + theirs).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2"))

    def pushes(self):
        """Those since the last call."""
        return [self.decrypt(post.content) for post in self.services.take(self.endpoint)]

    def titles(self):
        return [push["title"].removesuffix(" · Monza") for push in self.pushes()]
