// What the generated classes read their JSON with.

typedef Json = Map<String, Object?>;

/// Reads each field when it is asked for. [json] also has the fields that a newer server adds.
abstract class JsonView {
  const JsonView(this.json);

  final Json json;

  Json toJson() => json;

  /// A token is left out, since this text may reach a log.
  @override
  String toString() => '$runtimeType(${{...json}..remove('token')})';
}

T? orNull<T>(Object? value, T Function(Object? it) read) => value == null ? null : read(value);

List<T> listOf<T>(Object? value, T Function(Object? it) read) => [...(value as List<Object?>).map(read)];

Map<String, T> mapOf<T>(Object? value, T Function(Object? it) read) =>
    (value as Json).map((key, it) => MapEntry(key, read(it)));
