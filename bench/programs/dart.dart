// Uses enough of Dart's core libraries to make a sizeable module of GC code.
import 'dart:collection';
import 'dart:convert';

void main(List<String> arguments) async {
  final seen = SplayTreeMap<String, Object?>();
  await for (final line in Stream.fromIterable(arguments).map(base64.decode).map(utf8.decode)) {
    final record = jsonDecode(line);
    final key = Uri.parse(record['link']).normalizePath().host.replaceAll(RegExp(r'^www\.'), '');
    seen[key] = [DateTime.parse(record['day']).toString(), BigInt.parse(record['count']).pow(3).toString()];
  }
  print(JsonEncoder.withIndent('  ').convert(seen));
}
