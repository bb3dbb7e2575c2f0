"""`skep flow run` follows Azkaban's rules for commands, properties, failures and conditions."""

import datetime
import json
import os
import pty
import signal
import subprocess
import textwrap

from tests.flow.projects import FlowTest, is_running, job, wait_until

WRITE_OUTPUT = 'echo "$1" > "$JOB_OUTPUT_PROP_FILE"'


def flow_file(text):
    return {"p.project": "azkaban-flow-version: 2.0\n", "f.flow": textwrap.dedent(text), "out.sh": WRITE_OUTPUT}


class CommandsTest(FlowTest):
    def test_numbered_commands_stop_at_a_gap(self):
        self.run_flow({"a.job": job("mark 0", command_1="mark 1", command_2="mark 2", command_4="mark 4")})
        self.assertEqual(self.marks(), ["0", "1", "2"])
        self.assertIn("`command.4` of job `a` never runs", self.flow("check", "project").stderr)

    def test_a_failed_command_stops_the_job_and_shows_its_output(self):
        printed = self.run_flow({"a.job": job("sh -c 'echo oh no >&2; exit 3'", command_1="mark 1")}, status=1)
        self.assertIn("command failed with exit code 3", printed)
        self.assertIn("| oh no", printed)
        self.assertEqual(self.marks(), [])

    def test_there_is_no_shell_and_escapes_come_first(self):
        self.run_flow({"a.job": job(r"""printf [%s] a  "b c" 'd"e' '' * > '\t' \001 \u4e2d文""")})
        self.assertIn('[a][b c][d"e][*][>][\t][001][中文]\n', self.log("a"))

    def test_environment_and_working_folder(self):
        script = '#comment\n#!/bin/sh\nmark $JOB_NAME $GREETING "${PWD##*/}" $(grep ^x= "$JOB_PROP_FILE")'
        self.run_flow({"sub/a.job": job("./a.sh", env_GREETING="hi-${x}", x=1), "sub/a.sh": script})
        self.assertEqual(self.marks(), ["a hi-1 sub x=1"])
        self.assertIn("no folder inside", self.run_flow({"sub/a.job": job("true", working_dir="../..")}, status=1))

    def test_jobs_find_skep_under_hadoops_names(self):
        self.run_flow({"a.job": job("hive -S -e 'select 6 * 7'", command_1="/no/such/bin/hadoop fs -mkdir /made")})
        self.assertIn("\n42\n", self.log("a"))
        self.run_program("skep", "fs", "-test", "-d", "/made")

    def test_a_missing_program_or_an_unknown_type_fails_the_job(self):
        self.assertIn("cannot run `nonesuch`", self.run_flow({"a.job": job("nonesuch")}, status=1))
        self.assertIn("has the type `pig`", self.run_flow({"a.job": "type=pig"}, status=1))

    def test_javaprocess(self):
        self.write({"java": '#!/bin/sh\nmark "$@"'}, "bin").joinpath("java").chmod(0o755)
        self.run_flow({"a.job": job(type="javaprocess", java_class="a.B", classpath="x.jar, y.jar", main_args="1 2")})
        self.assertEqual(self.marks(), ["-Xms64M -Xmx256M -cp x.jar:y.jar a.B 1 2"])

    def test_passwords_stay_out_of_logs(self):
        commands = {
            "command_1": "true sqoop --password 'two words' --connect jdbc:mysql://h/d?user=u&password=inurl",
            "command_2": "true ${db.secret} https://me:inhost@example.invalid/",
        }
        printed = self.run_flow({"a.job": job("true mysql -uroot -pstuck", db_secret="named", **commands)})
        printed += self.flow("logs", 1).stdout
        self.assertIn("true mysql -uroot -p******", printed)
        self.assertNotRegex(printed, "stuck|two|words|inurl|named|inhost")

    def test_what_jobs_write_is_kept_and_the_project_is_not_touched(self):
        self.assertIn("jobs wrote are in", self.run_flow({"a.job": job("cp a.job report.txt")}))
        self.assertEqual([path.name for path in self.skep_home.glob("flows/executions/1/work/*")], ["report.txt"])
        self.assertEqual([path.name for path in self.folder.glob("project/*")], ["a.job"])


class PropertiesTest(FlowTest):
    def test_precedence(self):
        files = {
            "1.properties": "a=top\nb=top\nc=top\nd=top\ne=top\nf=top",
            "2.properties": "b=later",
            "sub/x.properties": "c=nearer\nd=nearer",
            "out.sh": WRITE_OUTPUT,
            "first.job": job("""sh out.sh '{"e": "output", "f": "output", "n": 5}'"""),
            "sub/second.job": job("mark ${a} ${b} ${c} ${d} ${e} ${f} ${n}", "first", f="own"),
        }
        self.run_flow(files, "-p", "d=parameter", "-p", "e=parameter", "--param", "f=parameter")
        self.assertEqual(self.marks(), ["top later nearer parameter output own 5"])

    def test_run_time_properties(self):
        names = "flow.execid flow.flowid flow.projectname job.id job.attempt flow.start.timestamp"
        start = "${azkaban.flow.start.year}-${azkaban.flow.start.month}-${azkaban.flow.start.day}"
        self.run_flow(
            {"a.job": job("mark " + " ".join(f"${{azkaban.{name}}}" for name in names.split()) + " " + start)}
        )
        *words, timestamp, date = self.marks()[0].split()
        self.assertEqual(words, ["1", "a", "project", "a", "0"])
        self.assertEqual(str(datetime.datetime.fromisoformat(timestamp).date()), date)

    def test_expressions_are_evaluated_and_a_shells_are_left(self):
        self.run_flow({"a.job": job("mark $(${n} * (2 + 1)) $(7 / 2) $('a' + 1) $(date +%F) ${hivevar:x}", n=4)})
        self.assertEqual(self.marks(), ["12 3 a1 $(date +%F) ${hivevar:x}"])

    def test_what_cannot_be_expanded_fails_the_job(self):
        doubling = {f"v{i}": f"${{v{i + 1}}}${{v{i + 1}}}" for i in range(60)}
        for text, cause in [
            (job("mark ${dt}"), "`${dt}` in `command` is not defined"),
            (job("mark ${x}", x="${y}", y="${x}"), "command -> x -> y -> x"),
            (job("mark ${v0}", v60="x", **doubling), "more than 1 MiB"),
            (job("mark $(new('java.util.Date'))"), "only literals and operators"),
            (job("sh -c 'echo [] > $JOB_OUTPUT_PROP_FILE'"), "one JSON object"),
        ]:
            self.assertIn(cause, self.run_flow({"a.job": text}, status=1))
        self.assertEqual(self.marks(), [])

    def test_backfill_runs_each_day_and_stops_at_a_failure(self):
        project = self.write({"a.job": job("mark ${day} ${azkaban.flow.start.day}", command_1="test ${day} != 0301")})
        days = ["--from", "2024-02-28", "--to", "2024-03-05", "--as", "day", "--format", "MMdd"]
        self.assertIn("--from 2024-03-02", self.flow("backfill", project, *days, status=1).stderr)
        self.assertEqual(self.marks(), ["0228 28", "0229 29", "0301 01"])
        self.flow("backfill", project, "--from", "2023-02-29", "--to", "2023-03-05", status=2)


class OrderTest(FlowTest):
    def test_branches_run_at_once_up_to_the_limit(self):
        files = {f"{name}.job": job(f"gate {name}") for name in "abc"} | {"end.job": job("mark end", "a, b,c")}
        process = self.start("run", self.write(files), "-j", 2)
        self.reached("a")
        self.reached("b")
        self.assertEqual(self.states(), {"a": "RUNNING", "b": "RUNNING", "c": "QUEUED", "end": "READY"})
        for name in "abc":
            self.open(name)
        self.assertEqual((process.wait(), self.marks()), (0, ["end"]))

    def test_failure_actions(self):
        expected = {
            "finishCurrent": ("SUCCEEDED", "CANCELLED"),
            "finishPossible": ("SUCCEEDED", "SUCCEEDED"),
            "cancelImmediately": ("KILLED", "CANCELLED"),
        }
        for number, (action, (slow, later)) in enumerate(expected.items(), 1):
            files = {"bad.job": job("false"), "slow.job": job(f"gate {action}"), "later.job": job(None, "slow")}
            project = self.write(files | {"end.job": job(None, "bad,later")})
            process = self.start("run", project, "--on-failure", action)
            log = self.skep_home / f"flows/executions/{number}/flow.log"
            wait_until(lambda log=log: log.exists() and "bad FAILED" in log.read_text())
            self.open(action)
            self.assertEqual(process.wait(), 1)
            self.assertEqual(self.states(number), {"bad": "FAILED", "slow": slow, "later": later, "end": "CANCELLED"})

    def test_retries(self):
        attempt = "${azkaban.job.attempt}"
        files = {"a.job": job(f"mark {attempt}", command_1=f"test {attempt} = ${{lucky}}", retries=2, retry_backoff=5)}
        self.run_flow(files, "-p", "lucky=2")
        self.run_flow(files, "-p", "lucky=3", status=1)
        self.assertEqual(self.marks(), ["0", "1", "2"] * 2)

    def test_forgiven_and_disabled_jobs_count_as_success(self):
        files = {
            "a.job": job("false", job_succeed_on_failure="true"),
            "b.job": job("false", "a"),
            "c.job": job(None, "b"),
        }
        self.run_flow(files, "--disable", "b")
        self.assertEqual(self.states(), {"a": "FAILED_SUCCEEDED", "b": "SKIPPED", "c": "SUCCEEDED"})
        self.assertIn("no job `d`", self.run_flow(files, "--disable", "d", status=2))

    def test_a_disabled_job_does_not_hide_a_failure(self):
        files = {"a.job": job("false"), "b.job": job(None, "a"), "c.job": job("mark c", "b")}
        self.run_flow(files, "--disable", "b", "--on-failure", "finishPossible", status=1)
        self.assertEqual(self.marks(), [])
        files |= {"gate.job": job(None, "a", condition="one_success"), "b.job": job(None, "gate")}
        self.run_flow(files, "--disable", "b", status=1)
        self.assertEqual(self.marks(), [])

    def test_the_last_of_a_repeated_key_counts(self):
        self.run_flow({"f.flow": "nodes: [{name: a, type: command, config: {command: mark one, command: mark two}}]"})
        self.assertEqual(self.marks(), ["two"])

    def test_embedded_flows_of_job_files(self):
        files = {
            "load.job": job("mark load ${table}"),
            "inner.job": job("mark check ${table}", "load"),
            "one.job": job(type="flow", flow_name="inner", table="users"),
            "two.job": job(None, "one", type="flow", flow_name="inner", table="orders"),
        }
        self.assertIn("inner, two", self.run_flow(files, status=2))
        self.run_flow(files, "two")
        self.assertEqual(self.marks(), ["load users", "check users", "load orders", "check orders"])
        self.assertEqual(list(self.states()), ["one", "one:load", "one:inner", "two", "two:load", "two:inner"])

    def test_embedded_flows_of_yaml_pass_properties_in_and_out(self):
        text = """
            config: {a: flow, b: flow}
            nodes:
              - {name: last, type: command, dependsOn: [inner], config: {command: 'mark ${b} ${made}'}}
              - name: inner
                type: flow
                config: {b: inner}
                nodes:
                  - name: first
                    type: command
                    config:
                      command: mark ${a} ${b}
                      command.1: >-
                        sh out.sh '{"made": "inside"}'
            """
        self.run_flow(flow_file(text))
        self.assertEqual(self.marks(), ["flow inner", "flow inside"])

    def test_conditions_on_output(self):
        conditions = {
            "${a:n} == 10": True,
            "${a:n} > 9": True,
            "${a:n} > '9'": False,  # Two strings compare as text, as in JavaScript.
            "${a:word} != 'x' && !(${a:n} <= 9.5)": True,
            "${a:word} == 'x' || ${a:n} < 3": False,
            "${a:absent} != 1": False,
            "all_done && ${a:n} >= 10": True,
        }
        output = json.dumps({"n": 10, "word": "' || true || '"})
        nodes = [{"name": "a", "type": "command", "config": {"command": "sh -c 'cp out.json $JOB_OUTPUT_PROP_FILE'"}}]
        nodes += [
            {"name": f"c{i}", "type": "noop", "dependsOn": ["a"], "condition": c} for i, c in enumerate(conditions)
        ]
        self.run_flow({"f.flow": json.dumps({"nodes": nodes}), "out.json": output})
        states = self.states()
        self.assertEqual({text: states[f"c{i}"] == "SUCCEEDED" for i, text in enumerate(conditions)}, conditions)

    def test_a_condition_on_a_job_of_another_flow_is_false(self):
        self.run_flow({"a.job": job(), "b.job": job(condition="${a:x} != 1")}, "b")
        self.assertEqual(self.states(), {"b": "CANCELLED"})

    def test_conditions_on_status(self):
        triggers = ["all_done", "all_failed", "one_success", "one_failed"]
        files = {f"{name}.job": job(f"mark {name}", "good,bad", condition=name) for name in triggers}
        files |= {"good.job": job(), "bad.job": job("false")}
        self.run_flow(files | {"end.job": job(None, ",".join(triggers), condition="all_done")})
        self.assertCountEqual(self.marks(), ["all_done", "one_success", "one_failed"])
        # A failure that leaves the end of the flow unreached is not made up for.
        self.run_flow({"end.job": job(None, ",".join(triggers))}, status=1)


class StoppingTest(FlowTest):
    def start_with_a_grandchild(self):
        files = {"a.job": job("mark a"), "b.job": job("sh -c 'gate b & wait'", "a"), "c.job": job("mark c", "b")}
        return self.start("run", self.write(files)), self.reached("b")

    def test_ctrl_c_ends_the_whole_process_group(self):
        process, grandchild = self.start_with_a_grandchild()
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(), 130)
        self.assertFalse(is_running(grandchild))
        self.assertEqual(self.states(), {"a": "SUCCEEDED", "b": "KILLED", "c": "CANCELLED"})

    def test_cancelling_reaches_what_an_earlier_command_left_running(self):
        process = self.start("run", self.write({"a.job": job("sh -c 'gate left &'", command_1="gate a")}))
        left = self.reached("left")
        self.reached("a")
        self.flow("cancel", 1)
        self.assertEqual((process.wait(), is_running(left)), (130, False))

    def test_a_second_cancel_kills_what_ignores_the_first(self):
        process = self.start("run", self.write({"a.job": job("""sh -c 'trap "" TERM; gate a'""")}))
        stubborn = self.reached("a")
        self.flow("cancel", 1)
        wait_until(lambda: "KILLING" in self.flow("list").stdout)
        process.terminate()
        self.assertEqual(process.wait(), 130)
        self.assertFalse(is_running(stubborn))
        self.assertIn("is not running", self.flow("cancel", 1, status=2).stderr)

    def test_a_crash_is_marked_and_resumed(self):
        process, grandchild = self.start_with_a_grandchild()
        self.assertIn("still running", self.flow("resume", 1, status=2).stderr)
        wait_until(lambda: [path for path in self.skep_home.glob("flows/*/1/jobs/b.pid") if path.read_text()])
        process.kill()
        process.wait()
        self.assertIn("INTERRUPTED", self.flow("list").stdout)
        wait_until(lambda: not is_running(grandchild))
        self.open("b")
        self.flow("resume", 1)
        self.assertEqual(self.marks(), ["a", "c"])

    def test_resume_takes_up_a_fix_and_keeps_what_succeeded(self):
        files = {
            "a.job": job("mark a", command_1="""sh out.sh '{"n": 7}'""", command_2="cp out.sh made"),
            "b.job": job("sh b.sh ${n} ${dt}", "a"),
            "b.sh": "exit 1",
            "out.sh": WRITE_OUTPUT,
        }
        self.assertIn("skep flow resume 1", self.run_flow(files, "-p", "dt=today", status=1))
        self.write({"b.sh": 'test -e made && mark b "$@"'})
        self.flow("resume", 1)
        self.assertEqual(self.marks(), ["a", "b 7 today"])
        self.assertIn("Attempt 2", self.log("b"))
        self.assertIn("nothing is left", self.flow("resume", 1, status=2).stderr)

    def test_following_a_log(self):
        self.start("run", self.write({"a.job": job("gate a", command_1="echo the end")}))
        self.reached("a")
        command = ["skep", "flow", "logs", "-f", "1", "a"]
        with subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, text=True) as follower:
            self.assertIn("gate a", follower.stdout.readline())
            self.open("a")
            self.assertIn("\nthe end\n", follower.stdout.read())

    def test_a_terminal_shows_running_jobs_and_none_of_their_escapes(self):
        project = self.write({"a.job": job(r"""sh -c 'printf "half \\033[2J way"; gate a'""")})
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen(
            ["skep", "flow", "run", project], env=self.environment | {"TERM": "xterm"}, stderr=theirs
        ):
            os.close(theirs)
            shown = b""
            while rb"a  half \x1b[2J way" not in shown or b"0 of 1 jobs done" not in shown:
                shown += os.read(ours, 4096)
            self.open("a")
        self.assertNotIn(b"\x1b[2J", shown)
