"""A push service on loopback, which checks each message's signature and decrypts it as the browser would."""

import json
import os
import queue
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

PATIENCE = 30


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


class Inbox:
    """One browser's subscription. `status` and `headers` are what the service answers, once `answering` is set."""

    def __init__(self, service, path):
        self._service, self._key, self._auth = service, ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.endpoint, self.keys = service.url + path, {"p256dh": encoded(point), "auth": encoded(self._auth)}
        self.status, self.headers, self.answering = 201, {}, threading.Event()
        self.answering.set()
        self.posts = queue.Queue()

    @property
    def subscription(self):
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": self.keys}

    def next(self):
        """The next message. Its sender's key and claims are then `signer` and `claims`."""
        headers, body = self.posts.get(timeout=PATIENCE)
        fields = dict(field.strip().split("=") for field in headers["Authorization"].removeprefix("vapid ").split(","))
        signed, signature = fields["t"].rsplit(".", 1)
        halves = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
        signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(fields["k"]))
        signer.verify(utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256()))
        self.signer, self.claims = fields["k"], json.loads(decoded(signed.split(".")[1]))
        assert self.claims["aud"] == self._service.url
        assert 0 < self.claims["exp"] - time.time() < 86_400
        assert int(headers["TTL"]) > 0
        plain = http_ece.decrypt(
            body, private_key=self._key, auth_secret=self._auth, version=headers["Content-Encoding"]
        )
        return json.loads(plain)


class PushService:
    def __enter__(self):
        inboxes = self._inboxes = {}

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                inbox = inboxes[self.path]
                inbox.posts.put((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
                inbox.answering.wait()
                self.send_response(inbox.status)
                for header in inbox.headers.items():
                    self.send_header(*header)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,)).start()
        return self

    def __exit__(self, *_):
        for inbox in self._inboxes.values():
            inbox.answering.set()
        self._server.shutdown()
        self._server.server_close()

    def inbox(self):
        path = f"/to/{len(self._inboxes)}"
        self._inboxes[path] = Inbox(self, path)
        return self._inboxes[path]
