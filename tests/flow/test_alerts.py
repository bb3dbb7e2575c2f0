"""Alerts go out by mail, to a real SMTP server, and by commands."""

import email.policy
import importlib
import ssl
import sys

from scripts import peers
from tests.flow.projects import FlowTest, job


class AlertsTest(FlowTest):
    def start_mail_server(self, settings=None, **options):
        sys.path.append(str(peers.installed("python_packages", "aiosmtpd==1.4.6")))
        self.mails = []
        port = peers.free_port()
        server = importlib.import_module("aiosmtpd.controller").Controller(
            self, hostname="127.0.0.1", port=port, server_hostname="localhost", ready_timeout=120, **options
        )
        server.start()
        self.addCleanup(server.stop)
        settings = {"skep.mail.url": f"smtp://127.0.0.1:{port}", **(settings or {})}
        entries = "".join(f"<property><name>{k}</name><value>{v}</value></property>" for k, v in settings.items())
        self.write({"conf/hive-site.xml": f"<configuration>{entries}</configuration>"}, self.skep_home)

    async def handle_DATA(self, _server, _session, envelope):  # noqa: N802
        self.mails.append((envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default)))
        return "250 OK"

    def test_mail(self):
        self.start_mail_server()
        name = "每日统计" * 5
        files = {
            "mail.properties": "failure.emails=a@example.test; b@${domain}\ndomain=example.test",
            f"{name}.job": job("test ${ok} = yes", success_emails="c@example.test"),
        }
        self.run_flow(files, "-p", "ok=no", status=1)
        self.flow("resume", 1, "-p", "ok=yes")
        (failure_to, failure), (success_to, success) = self.mails
        self.assertEqual((failure_to, success_to), (["a@example.test", "b@example.test"], ["c@example.test"]))
        self.assertEqual(failure["Subject"], f"Flow {name} of project FAILED")
        self.assertIn("command failed with exit code 1", failure.get_body().get_content())
        self.assertIn("SUCCEEDED", success["Subject"])

    def test_a_password_goes_only_through_tls(self):
        subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
        self.run_program(
            "openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-keyout", "key", "-out", "cert", *subject
        )
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.folder / "cert", self.folder / "key")
        settings = {
            "skep.mail.user": "me@example.test",
            "skep.mail.password": "pw",
            "skep.mail.ca.file": self.folder / "cert",
        }
        logins = []
        options = {"auth_require_tls": False, "auth_callback": lambda _, *login: logins.append(login) or True}
        files = {"a.job": job("false", failure_emails="a@example.test")}

        self.start_mail_server(settings, **options)
        self.assertIn("STARTTLS not supported", self.run_flow(files, status=1))
        self.assertEqual(logins, [])
        self.start_mail_server(settings, tls_context=context, **options)
        self.run_flow(files, status=1)
        self.assertEqual((logins, self.mails[0][1]["From"]), ([(b"me@example.test", b"pw")], "me@example.test"))

        del settings["skep.mail.ca.file"]
        self.start_mail_server(settings, tls_context=context, **options)
        self.assertIn("certificate", self.run_flow(files, status=1))
        self.environment["SSL_CERT_FILE"] = str(self.folder / "cert")
        self.run_flow(files, status=1)
        self.assertEqual(len(logins), 2)

        self.assertRegex(self.run_program("skep", "doctor").stdout, "ok +mail")
        self.assertEqual((len(logins), len(self.mails)), (3, 1))
        self.start_mail_server(settings, tls_context=context, auth_callback=lambda *_: False)
        self.assertRegex(self.run_program("skep", "doctor", status=1).stdout, "PROBLEM +mail +Login denied")

    def test_an_alert_that_fails_is_reported_and_changes_no_result(self):
        printed = self.run_flow({"a.job": job(success_emails="a@example.test", success_command="false")})
        self.assertIn("no alert by success.emails: set `skep.mail.url`", printed)
        self.assertIn("no alert by success.command: it failed with exit code 1", printed)

    def test_a_command_runs_once_for_the_flow(self):
        files = {
            "top/all.properties": "failure.command=sh tell.sh ${azkaban.flow.execid}",
            "top/tell.sh": 'mark $1 $FLOW_NAME $FLOW_STATUS; echo "$FLOW_MESSAGE" | grep "^a FAILED"',
            "top/a.job": job("false"),
            "top/b.job": job(None, "a"),
        }
        self.assertNotIn("no alert", self.run_flow(files, status=1))
        self.assertEqual(self.marks(), ["1 b FAILED"])
