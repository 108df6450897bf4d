"""A fleet of real processes, on topics of its own."""

import asyncio
import json
import os
import secrets
from contextlib import suppress

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer, TopicPartition, errors

from flipgap.monitor.config import Config
from flipgap.monitor.runtime.fleet.topics import check_topics
from flipgap.monitor.sources.kafka.progress import Commit
from rigs.forked import FORKS, become_flipgap
from rigs.processes import free_port, wait_for
from rigs.sidecar import Sidecar, lending_config


def _run_forked(arguments, log_path, env, before):
    os.setsid()
    become_flipgap(arguments, {2: log_path}, env, None, before)


class _Forked:
    """The command as a process of its own, forked with its imports done. It passes for a Popen."""

    def __init__(self, *arguments):
        self._process = FORKS.Process(target=_run_forked, args=arguments)
        self._process.start()
        self.pid, self.terminate = self._process.pid, self._process.terminate
        wait_for(lambda: self.poll() is not None or os.getpgid(self.pid) == self.pid, every=0.01)

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self.poll()

    def send_signal(self, number):
        os.kill(self.pid, number)


class Role(Sidecar):
    forked = True
    before = None

    def launch(self):
        """Starts it, and does not wait until it is ready."""
        if not self.forked:
            return super().launch()
        self.log_path.touch()
        self.process = _Forked(self._command, self.log_path, self._env, self.before)
        return self

    def records(self):
        """How many probes a tracker has folded. Each adds one observation to the control."""
        return self.metrics().value("flipgap_observations_total", measure="decision_gap", contrast="control")


class Fleet:
    def __init__(
        self, folder, address, base_url="http://127.0.0.1:9/v1", partitions=4, kafka=None, **sections
    ):
        name = f"test-{secrets.token_hex(4)}"
        own = {"bootstrap_servers": [address], "fleet": name, "captures_topic": f"{name}-captures"}
        self.config = lending_config(base_url, kafka=own | {"session_seconds": 6} | (kafka or {}), **sections)
        self.parsed = Config.model_validate(self.config)
        self.kafka = self.parsed.kafka
        self._folder, self._address, self._partitions = folder, address, partitions
        self._roles = []

    def __enter__(self):
        asyncio.run(check_topics(self.parsed, self.kafka, True, self._partitions, None))
        return self

    def __exit__(self, *_):
        for role in self._roles:
            role.kill()
        kafka = self.kafka
        with suppress(errors.KafkaError), KafkaAdminClient(bootstrap_servers=self._address) as admin:
            topics = [kafka.captures_topic, kafka.records_topic, kafka.control_topic, kafka.checkpoints_topic]
            admin.delete_topics(topics, raise_errors=False)

    def role(self, *command, env=None, forked=True, before=None, **sections):
        """Not yet started. It has its own folder and ports."""
        folder = self._folder / f"{command[0]}-{len(self._roles)}"
        folder.mkdir()
        listen = {name: f"127.0.0.1:{free_port()}" for name in ("proxy", "mirror", "admin")}
        self._roles.append(Role(folder, self.config | {"listen": listen} | sections, command, env))
        self._roles[-1].forked, self._roles[-1].before = forked, before
        return self._roles[-1]

    def start(self, *commands, **options):
        roles = [self.role(*command.split(), **options).launch() for command in commands]
        return [role.wait_ready() for role in roles]

    def add_partitions(self, total):
        with KafkaAdminClient(bootstrap_servers=self._address) as admin:
            admin.create_partitions({self.kafka.captures_topic: total})
        self._partitions = total

    def send(self, captures):
        self.produce({"value": json.dumps(capture).encode()} for capture in captures)

    def produce(self, messages, topic=None, **options):
        """Each is the arguments of `send`. Those that name no partition go to each in turn."""
        count = 1 if topic else self._partitions
        options = {"max_request_size": 2**24, "batch_size": 2**18, "linger_ms": 5} | options
        with KafkaProducer(bootstrap_servers=self._address, **options) as producer:
            sent = [
                producer.send(topic or self.kafka.captures_topic, **{"partition": index % count} | message)
                for index, message in enumerate(messages)
            ]
            for future in sent:
                future.get(120)

    def messages(self, topic):
        with KafkaConsumer(bootstrap_servers=self._address, fetch_max_wait_ms=50) as consumer:
            partitions = [TopicPartition(topic, number) for number in consumer.partitions_for_topic(topic)]
            consumer.assign(partitions)
            consumer.seek_to_beginning()
            ends, found = consumer.end_offsets(partitions), []
            while any(consumer.position(partition) < end for partition, end in ends.items()):
                found += [message for batch in consumer.poll(100).values() for message in batch]
        return found

    def committed(self, group=None):
        """Each partition's offset, and the metadata that went with it."""
        group = group or self.kafka.workers_group
        with KafkaAdminClient(bootstrap_servers=self._address) as admin:
            offsets = admin.list_group_offsets(group)[group]
        return {held.partition: (at.offset, Commit.parse(at)) for held, at in offsets.items()}

    def wait_until_shared(self, workers):
        """Until each of these workers holds some partitions, and together all of them once."""

        def shared():
            held = [len(worker.metrics().samples("flipgap_kafka_lag_messages")) for worker in workers]
            return all(held) and sum(held) == self._partitions

        wait_for(shared, "the workers to share the partitions", every=0.2)
