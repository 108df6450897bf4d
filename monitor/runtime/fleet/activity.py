"""The whole fleet's captures, spending and lag, read from the workers' commits. It needs no worker alive."""

from kafka import TopicPartition

from flipgap.exporters.model.snapshot import Activity
from flipgap.monitor.config.kafka import KafkaConfig
from flipgap.monitor.config.schema import BudgetConfig
from flipgap.monitor.probing.budget import Budget
from flipgap.monitor.runtime.fleet.commit_metadata import (
    CommitMetadata,
    Tally,
    sum_reserves,
    tally,
    total_spend,
)
from flipgap.monitor.sources.kafka.client import KafkaClient, offsets
from flipgap.monitor.sources.kafka.progress import Commit


async def fleet_activity(
    kafka: KafkaConfig, caps: BudgetConfig, admin: KafkaClient, consumer: KafkaClient
) -> tuple[Activity, Tally]:
    """The fleet's capture counts, spend and lag, and the counts of its workers' sight. Raises KafkaError."""
    topic, group = kafka.captures_topic, kafka.workers_group
    committed = (await admin.call(admin.raw.list_group_offsets, group))[group]
    commits = {held: Commit.parse(offset) for held, offset in committed.items() if held.topic == topic}
    (described,) = await admin.call(admin.raw.describe_topics, [topic])
    partitions = [TopicPartition(topic, number) for number in range(len(described["partitions"]))]
    starts = await consumer.call(offsets, consumer.raw.beginning_offsets, partitions)
    ends = await consumer.call(offsets, consumer.raw.end_offsets, partitions)
    read = {held: max(starts[held], commits[held].next if held in commits else 0) for held in partitions}
    notes = [CommitMetadata.parse(commit.note) for commit in commits.values()]
    budget = Budget(caps)
    budget.restore(total_spend(notes))
    activity = Activity(
        captures=tally(notes),
        budget=budget.views(),
        reserves=sum_reserves(notes),
        lag={(topic, held.partition): max(ends[held] - read[held], 0) for held in partitions},
    )
    return activity, tally(notes, "fates")
