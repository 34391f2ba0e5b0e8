// Refusals.

import 'generated/types.dart';
import 'json.dart';

/// The codes by which the server refuses the token itself.
const badTokenCodes = {'unauthorized', 'token_expired', 'guests_disabled'};

/// A refusal by the server, or a failure to reach it.
final class ArbiterException implements Exception {
  ArbiterException(String code, String detail) : this.fromJson({'code': code, 'detail': detail});

  ArbiterException.fromJson(Json json) : problem = Problem({'type': '', 'title': '', 'status': 0, ...json});

  /// All that the server said, with the values that go with [reason]. Only HTTP gives a `status` other than 0.
  final Problem problem;

  /// The server's stable code, or `unreachable`, `unexpected_answer`, `seek_ended` or `closed`.
  String get code => problem.code;

  /// Under a broad code such as `not_allowed`, the stable name of the cause.
  String? get reason => problem.reason;

  String get detail => problem.detail;

  @override
  String toString() => 'ArbiterException($code): $detail';
}
