"""The faults. Each does its harm, waits, and undoes what an operator would undo. They block, in a thread."""

import contextlib
import json
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from tests.faults.deployment import BACKGROUND_ROLES, start_together
from tests.faults.moments import MOMENTS, Lookout
from tests.faults.stamps import now_ms
from tests.support.processes import wait_until

_ROOT = Path(__file__).parents[2]
LONG_S = 8
# Seconds stopped, then seconds running. A heartbeat comes every 0.5 s, so the long ones can add up to an outage.
SHORT_RHYTHMS = [(0.05, 0.05), (0.15, 0.02), (0.3, 0.3), (0.7, 0.1), (1.2, 0.6)]
LONG_RHYTHMS = [(1.4, 0.8), (1.9, 0.3)]
STARVED = (0.045, 0.005)
# The faults that give no cause to stop anybody's clock for longer than they last.
WITHOUT_GRACE = {
    "stall_service",
    "stall_every_service",
    "stall_primary",
    "greedy_client",
    "drop_replies_to_clients",
}
WITHOUT_GRACE |= {"kill_database", "freeze_database", "fail_over_database", "kill_scorekeeper_in_a_move"}
WITHOUT_GRACE |= {f"{harm}_{role}" for harm in ("kill", "freeze") for role in BACKGROUND_ROLES}
WITHOUT_GRACE |= {f"{name}_{moment.__name__}" for name in WITHOUT_GRACE for moment in MOMENTS}


class Saboteur:
    def __init__(self, deployment, players, clubs, journal, chance):
        self.deployment, self.redis = deployment, deployment.redis
        self.players, self.clubs, self.journal, self.chance = players, clubs, journal, chance

    def repertoire(self):
        """The faults that suit the topology, by name."""
        common = [self.kill_every_service, self.rolling_restart, self.cut_subscribers, self.cut_redis_links]
        common += [self.drop_replies_to_clients, self.kill_primary, self.freeze_primary, self.restart_primary]
        common += [self.stall_service, self.stall_every_service, self.stall_primary, self.overload]
        common += [self.stall_service_for_longer, self.stall_primary_for_longer, self.greedy_client]
        common += [self.back_up_and_restore]
        cut_off = [self.cut_off_service, self.cut_off_service_silently]
        replicated = [self.planned_failover, self.kill_replica]
        if self.deployment.database:
            common += [
                self.kill_database,
                self.freeze_database,
                self.fail_over_database,
                self.kill_scorekeeper_in_a_move,
            ]
        own = {
            "single": [*cut_off, self.kill_everything, self.drop_replies_from_redis, self.fill_redis],
            "sentinel": [*cut_off, *replicated, self.partition],
            "cluster": [*replicated, self.migrate_slots],
        }[self.deployment.topology]
        by_role = {
            f"{harm.__name__}_{role}": partial(harm, role)
            for harm in (self.kill, self.freeze)
            for role in ("game", *BACKGROUND_ROLES)
        }
        return by_role | {fault.__name__: fault for fault in common + own} | self._aimed_at_tournaments()

    def _aimed_at_tournaments(self):
        """Each harm is given the primary that holds the tournament."""
        [matchmaker], [scorekeeper] = (
            self.deployment.by_role[role] for role in ("matchmaker", "scorekeeper")
        )
        harms = {
            "kill_matchmaker": lambda _: self._away(matchmaker.kill, matchmaker.start),
            "freeze_matchmaker": lambda _: self._away(matchmaker.freeze, matchmaker.thaw),
            "kill_scorekeeper": lambda _: self._away(scorekeeper.kill, scorekeeper.start),
            "kill_every_service": lambda _: self.kill_every_service(),
            "kill_primary": self.kill_primary,
        }
        if pair := self.deployment.databases:
            harms["kill_database"] = lambda _: self._away(pair.primary.kill, pair.primary.start)
        return {
            f"{name}_{moment.__name__}": partial(self._strike_at, moment, harm)
            for name, harm in harms.items()
            for moment in (MOMENTS if self.clubs else ())
        }

    def _strike_at(self, moment, harm):
        with Lookout(self.redis, self.clubs) as lookout:
            primary = lookout.wait_for(moment)
        harm(primary)

    def _away(self, harm, undo):
        """At times for longer than a player has for a first move."""
        harm()
        time.sleep(self.chance.choice([1, LONG_S + 1]))
        undo()

    def kill(self, role):
        victim = self.chance.choice(self.deployment.by_role[role])
        victim.kill()
        self._pause(0, 2)
        victim.start()

    def freeze(self, role):
        victim = self.chance.choice(self.deployment.by_role[role])
        victim.freeze()
        self._pause(1, 10 if role == "game" else 5)
        victim.thaw()

    def stall_service(self):
        self._stall([self.chance.choice(self.deployment.services)], SHORT_RHYTHMS)

    def stall_every_service(self):
        self._stall(self.deployment.services, SHORT_RHYTHMS)

    def stall_primary(self):
        self._stall([self.chance.choice(self.redis.primaries())], SHORT_RHYTHMS)

    def stall_service_for_longer(self):
        self._stall([self.chance.choice(self.deployment.services)], LONG_RHYTHMS)

    def stall_primary_for_longer(self):
        self._stall([self.chance.choice(self.redis.primaries())], LONG_RHYTHMS)

    def overload(self):
        """The service gets a tenth of a core, so that a crowd can swamp it and leave the machine to the players."""
        victim = self.chance.choice(self.deployment.services)
        command = [sys.executable, "-m", "tests.faults.crowd", victim.url]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=_ROOT) as crowd:
            crowd.stdout.readline()
            while crowd.poll() is None:
                _stall_once([victim], *STARVED)
            self.journal.overloads.append(json.load(crowd.stdout))

    def greedy_client(self):
        victim = self.chance.choice(self.deployment.services)
        command = [
            sys.executable,
            "-m",
            "tests.faults.greedy",
            victim.url,
            self.redis.url,
            str(self.chance.random()),
        ]
        self.journal.attacks += subprocess.check_output(command, cwd=_ROOT, text=True).splitlines()

    def cut_off_service(self, *, silently=False):
        with self.deployment.network.split([self.chance.choice(self.deployment.services)], silently=silently):
            self._pause(3, LONG_S)

    def cut_off_service_silently(self):
        self.cut_off_service(silently=True)

    def partition(self):
        """The primary and one game service on one side; on the other the replica, the Sentinels and the rest."""
        side = [self.redis.primary, self.chance.choice(self.deployment.services)]
        replica = self.redis.replica
        with self.deployment.network.split(side, silently=True):
            with self._outage():
                wait_until(replica.is_primary, "the failover")
            self._pause(2, 4)

    def migrate_slots(self):
        """Those of three games that are being played."""
        for view in self.journal.views[-6::2]:
            for primary in self.redis.primaries():
                if keys := primary.ask("KEYS", f"*:game:{view['game']}"):
                    self.redis.migrate_slot(keys[0], half_done_s=self.chance.uniform(0, 3))
                    break

    def kill_database(self):
        with self._a_move_held_up():
            self.deployment.database.kill()
        self._pause(3, LONG_S)
        self.deployment.database.start()

    def freeze_database(self):
        self.deployment.database.freeze()
        self._pause(3, LONG_S)
        self.deployment.database.thaw()

    def fail_over_database(self):
        """The old primary dies in mid-write, and comes back as the standby."""
        with self._a_move_held_up():
            self.deployment.database.kill()
        self._pause(0, 3)
        self.deployment.databases.promote()
        self.deployment.databases.rejoin()

    def kill_scorekeeper_in_a_move(self):
        [victim] = self.deployment.by_role["scorekeeper"]
        with self._a_move_held_up():
            victim.kill()
        victim.start()

    def kill_every_service(self):
        self._kill_for_long(self.deployment.services)
        start_together(self.deployment.services)

    def kill_everything(self):
        self._kill_for_long([*self.redis.nodes, *self.deployment.arbiters])
        start_together(self.redis.nodes)
        start_together(self.deployment.arbiters)

    def back_up_and_restore(self):
        """As for a move to another Redis: with the services down, so that nothing acknowledged is undone."""
        for arbiter in self.deployment.arbiters:
            arbiter.kill()
        with self._outage():
            self.deployment.command("backup", "backup.gz")
            self.deployment.command("restore", "backup.gz", "--overwrite")
        start_together(self.deployment.arbiters)

    def rolling_restart(self):
        background = [
            arbiter for arbiter in self.deployment.arbiters if arbiter not in self.deployment.services
        ]
        for wave in (*([service] for service in self.deployment.services), background):
            for arbiter in wave:
                arbiter.stop(signal.SIGTERM)
            start_together(wave)

    def cut_subscribers(self):
        self._cut("pubsub")

    def cut_redis_links(self):
        self._cut("normal")

    def drop_replies_to_clients(self):
        for player in self.chance.sample(self.players, len(self.players) // 2):
            player.loses_next_reply = True
        time.sleep(2)

    def drop_replies_from_redis(self):
        proxy = self.deployment.network.proxies[self.redis.nodes[0]]
        proxy.loses = lambda data: True
        self._pause(0.3, 1)
        proxy.cut()
        proxy.loses = lambda data: False
        proxy.cut()  # those made in between, which have lost a reply too

    def fill_redis(self):
        self.redis.nodes[0].ask("CONFIG", "SET", "maxmemory", 1)
        with self._outage():
            self._pause(3, LONG_S)
        self.redis.nodes[0].ask("CONFIG", "SET", "maxmemory", 0)

    def restart_primary(self):
        """At once, before anything can fail over."""
        primary = self.chance.choice(self.redis.primaries())
        primary.kill()
        primary.start()

    def kill_primary(self, primary=None):
        primary = primary or self.chance.choice(self.redis.primaries())
        self._take_down(primary, primary.kill)
        primary.start()

    def freeze_primary(self):
        primary = self.chance.choice(self.redis.primaries())
        self._take_down(primary, primary.freeze)
        primary.thaw()

    def kill_replica(self):
        replica = self.chance.choice(self._replicas())
        replica.kill()
        self._pause(1, 5)
        replica.start()

    def planned_failover(self):
        if self.deployment.topology == "sentinel":
            self.redis.fail_over()
        else:
            replica = self.chance.choice(self._replicas())
            replica.ask("CLUSTER", "FAILOVER")
            wait_until(replica.is_primary, "the failover")

    def _stall(self, victims, rhythms):
        for stopped_s, running_s in self.chance.sample(rhythms, len(rhythms)):
            until_s = time.monotonic() + LONG_S / len(rhythms)
            while time.monotonic() < until_s:
                _stall_once(victims, stopped_s, running_s)

    @contextlib.contextmanager
    def _a_move_held_up(self):
        """Until the block ends, the scorekeeper has written some games to the archive, and not yet committed."""
        database = self.deployment.database
        with database.locking("ratings"):
            wait_until(
                lambda: database.psql(database.url, "SELECT pid FROM pg_locks WHERE NOT granted"),
                "a game to be archived",
            )
            yield

    def _take_down(self, primary, harm):
        """Until its replica has taken over, or for long if it has none."""
        others = [node for node in self.redis.nodes if node is not primary]
        with primary.client(decode_responses=True) as client:
            its_games = [key.rpartition(":")[2] for key in client.scan_iter("*:game:*", 10_000)]
        harm()
        with self._outage(its_games):
            if others:
                shards = len(self.redis.nodes) // 2
                wait_until(lambda: sum(node.is_primary() for node in others) == shards, "the failover")
            else:
                time.sleep(LONG_S)
        self._pause(0.5, 2)

    def _kill_for_long(self, victims):
        for victim in victims:
            victim.kill()
        with self._outage():
            time.sleep(LONG_S)

    def _replicas(self):
        primaries = self.redis.primaries()
        return [node for node in self.redis.nodes if node not in primaries]

    def _cut(self, kind):
        for _ in range(3):
            for primary in self.redis.primaries():
                primary.ask("CLIENT", "KILL", "TYPE", kind)
            self._pause(0.1, 0.5)

    def _pause(self, least_s, most_s):
        time.sleep(self.chance.uniform(least_s, most_s))

    @contextlib.contextmanager
    def _outage(self, games=None):
        began_ms = now_ms()
        yield
        self.journal.outages.append([began_ms, now_ms(), games])


def _stall_once(victims, stopped_s, running_s):
    for victim in victims:
        victim.freeze()
    time.sleep(stopped_s)
    for victim in victims:
        victim.thaw()
    time.sleep(running_s)
