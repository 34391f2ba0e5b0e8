// The watched tournaments. Their events say that something changed, so each is then read again, at a pace.

import 'dart:convert';
import 'dart:math';

import 'commands.dart';
import 'connection.dart';
import 'errors.dart';
import 'generated/api.dart';
import 'generated/types.dart';
import 'json.dart';
import 'platform.dart';
import 'timers.dart';

/// The whole Tournament, and the events since the update before.
typedef TournamentUpdate = ({Tournament tournament, List<TournamentEvent> events});

// The pause between two readings grows with the field, so that all of a tournament's players together ask
// about 200 times a second.
const _paceMs = (least: 1000, perPlayer: 5, most: 20000);
// Urgent news waits only this share of the pause.
const _promptShare = 0.2;
const _routineChanges = [
  TournamentChange.paired,
  TournamentChange.renamed,
  TournamentChange.teams,
  TournamentChange.organisers,
];
const _worthAnotherReading = {'unavailable', 'unreachable', 'rate_limited', 'internal_error'};

final class _Watch {
  _Watch(this.id, this.onChange, this.onError);

  /// Until the first reading, this may be the tournament's code.
  String id;
  final void Function(TournamentUpdate update) onChange;
  final void Function(ArbiterException error) onError;

  /// How far the tournament's log has been followed.
  ({int seq, String cursor})? place;

  /// The events that [onChange] has not had yet.
  final events = <TournamentEvent>[];

  /// What [_stageOf] said of the last reading.
  String? stage;
  var paceMs = _paceMs.least;
  var readAtMs = 0;

  /// The fraction of [paceMs] after which the next reading is due.
  double? wantedShare;
  var isReading = false;
  var failures = 0;

  Json get subscription => {'type': 'watch_tournament', 'tournament_id': id};
}

final class TournamentWatches {
  TournamentWatches(this._connection, this._commands, this._platform, this._api)
    : _timers = Timers(_platform);

  final Connection _connection;
  final Commands _commands;
  final ArbiterPlatform _platform;
  final Api _api;
  final _watches = <_Watch>{};
  final Timers _timers; // The name of a watch's timer is the watch itself.

  /// Returns a function that removes the listener. An error ends the watch.
  void Function() add(
    String idOrCode,
    void Function(TournamentUpdate) onChange,
    void Function(ArbiterException) onError,
  ) {
    final watch = _Watch(idOrCode, onChange, onError);
    _watches.add(watch);
    _read(watch);
    return () => _remove(watch);
  }

  /// Watches and reads every tournament again, since a new socket may be another player's.
  void resume() {
    _watches.where((watch) => watch.place != null).forEach(_subscribe);
    readAgain();
  }

  /// Reads a tournament again soon. Without an [id], it reads all that are watched.
  void readAgain([String? id]) {
    for (final watch in _watches.where((watch) => id == null || watch.id == id)) {
      _want(watch, _promptShare);
    }
  }

  void failAll(ArbiterException error) {
    for (final watch in [..._watches]) {
      _fail(watch, error);
    }
  }

  void advance(String id, ({int seq, String cursor}) place, TournamentEvent event, String? playerId) {
    for (final watch in _watches) {
      final lastSeq = watch.place?.seq;
      if (watch.id != id || lastSeq == null) continue;
      if (event is! TournamentSnapshot && place.seq != lastSeq + 1) {
        if (place.seq > lastSeq && !_commands.isWaiting(watch.subscription)) _subscribe(watch);
        continue;
      }
      watch
        ..place = place
        ..events.add(event);
      final isPrompt = switch (event) {
        TournamentSnapshot(:final tournament) => _stageOf(tournament) != watch.stage,
        TournamentChangedEvent(:final change) => !_routineChanges.contains(change),
        TournamentPlayerEvent(:final player) => player.id == playerId,
        TournamentResultEvent(:final pairing) => [pairing.white.id, ?pairing.black?.id].contains(playerId),
        _ => false,
      };
      _want(watch, isPrompt ? _promptShare : 1);
    }
  }

  void _want(_Watch watch, double share) {
    if (share >= (watch.wantedShare ?? double.infinity)) return;
    watch.wantedShare = share;
    if (!watch.isReading) _schedule(watch, share);
  }

  void _schedule(_Watch watch, double share) {
    // The jitter spreads a large field that hears the same news at the same moment.
    final jitterMs = _platform.random() * (watch.paceMs - _paceMs.least) * _promptShare;
    final waitMs = max(jitterMs, watch.readAtMs + watch.paceMs * share - _platform.nowMs());
    _timers.start(watch, waitMs.round(), () => _read(watch));
  }

  Future<void> _read(_Watch watch) async {
    watch
      ..isReading = true
      ..wantedShare = null;
    final covered = watch.events.length;
    final Tournament tournament;
    try {
      tournament = await _api.getTournament(watch.id);
    } catch (error) {
      if (error is ArbiterException && !(watch.place != null && _worthAnotherReading.contains(error.code))) {
        _fail(watch, error);
      } else if (_watches.contains(watch)) {
        _timers.start(watch, _platform.backOffMs(watch.failures++), () => _read(watch));
      }
      return;
    }
    if (!_watches.contains(watch)) return;
    watch
      ..id = tournament.id
      ..paceMs = (tournament.players * _paceMs.perPlayer).clamp(_paceMs.least, _paceMs.most)
      ..readAtMs = _platform.nowMs()
      ..stage = _stageOf(tournament)
      ..isReading = false
      ..failures = 0;
    if (watch.place == null) {
      watch.place = (seq: tournament.seq, cursor: tournament.cursor);
      _subscribe(watch);
    }
    if (watch.wantedShare case final share?) _schedule(watch, share);
    watch.onChange((tournament: tournament, events: watch.events.sublist(0, covered)));
    watch.events.removeRange(0, covered);
  }

  void _subscribe(_Watch watch) =>
      _commands.send({...watch.subscription, 'since': watch.place?.cursor}, (result) {
        if (result is ArbiterException) _fail(watch, result);
      });

  void _fail(_Watch watch, ArbiterException error) {
    if (_remove(watch)) watch.onError(error);
  }

  bool _remove(_Watch watch) {
    if (!_watches.remove(watch)) return false;
    _timers.stop(watch);
    if (watch.place != null && _watches.every((other) => other.id != watch.id)) {
      _commands.withdraw(watch.subscription);
      _connection.write({'type': 'unwatch_tournament', 'tournament_id': watch.id});
    }
    return true;
  }
}

/// A large field gets snapshots in place of events. If these parts differ, the tournament is soon read again.
String _stageOf(Tournament tournament) => jsonEncode([
  tournament.status,
  if (tournament.system != System.arena) [tournament.phase, tournament.round],
  tournament.me,
]);
