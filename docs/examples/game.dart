// The engine plays a whole game against itself, through the C library. Usage: dart game.dart [yote|yut] [SEED]
// For Flutter, copy all but the last two functions. It needs no package, and never blocks the isolate.

import 'dart:convert';
import 'dart:ffi';
import 'dart:io';
import 'dart:math';

final _library = switch (Platform.operatingSystem) {
  'ios' => DynamicLibrary.process(),
  'macos' => DynamicLibrary.open('libyote_engine.dylib'),
  'windows' => DynamicLibrary.open('yote_engine.dll'),
  _ => DynamicLibrary.open('libyote_engine.so'),
};
final _new = _library.lookupFunction<Pointer Function(), Pointer Function()>('yote_engine_new');
final _send = _library.lookupFunction<Int Function(Pointer, Pointer), int Function(Pointer, Pointer)>(
  'yote_engine_send',
);
final _read = _library
    .lookupFunction<Pointer<Uint8> Function(Pointer, Int), Pointer<Uint8> Function(Pointer, int)>(
      'yote_engine_read',
    );
final _free = _library.lookupFunction<Void Function(Pointer), void Function(Pointer)>('yote_engine_free');

final _libc = Platform.isWindows ? DynamicLibrary.open('ucrtbase.dll') : DynamicLibrary.process();
final _malloc = _libc.lookupFunction<Pointer<Uint8> Function(Size), Pointer<Uint8> Function(int)>('malloc');
final _release = _libc.lookupFunction<Void Function(Pointer), void Function(Pointer)>('free');

class YoteEngine {
  Pointer _engine = _new();

  void send(String lines) {
    final bytes = utf8.encode('$lines\x00');
    final text = _malloc(bytes.length)..asTypedList(bytes.length).setAll(0, bytes);
    final status = _send(_engine, text);
    _release(text);
    if (status != 0) throw StateError('yote_engine_send gave $status');
  }

  /// The next line, or null if there is none yet.
  String? read() {
    final line = _read(_engine, 0);
    if (line == nullptr) return null;
    return utf8.decode([for (var at = 0; line[at] != 0; at++) line[at]]);
  }

  /// Sends a command, and gives the words that follow [reply] in its answer. Await one before the next.
  Future<List<String>> ask(String command, [String reply = 'response ']) async {
    send(command);
    while (_engine != nullptr) {
      final line = read();
      if (line == null) {
        await Future<void>.delayed(const Duration(milliseconds: 2));
      } else if (line.startsWith('info string error')) {
        throw StateError(line);
      } else if (line.startsWith(reply)) {
        return line.substring(reply.length).split(' ');
      }
    }
    throw StateError('the engine was closed');
  }

  void close() {
    _free(_engine);
    _engine = nullptr;
  }
}

/// The odds read "do 96 gae 216 ...", in 625.
String throwSticks(List<String> odds, Random random) {
  var (left, at) = (random.nextInt(625), 0);
  while ((left -= int.parse(odds[at + 1])) >= 0) {
    at += 2;
  }
  return odds[at];
}

Future<void> main(List<String> args) async {
  final game = args.firstOrNull ?? 'yote';
  final seed = int.parse(args.elementAtOrNull(1) ?? '1');
  final random = Random(seed);
  final engine = YoteEngine()
    ..send('setoption name Game value $game\nsetoption name Seed value $seed')
    ..send('setoption name Level value 4');
  while ((await engine.ask('query gameover')).first == 'false') {
    final move = (await engine.ask('query turn')).contains('throw')
        ? throwSticks(await engine.ask('query odds'), random)
        : (await engine.ask('go nodes 1000', 'bestmove ')).first;
    stdout.write('$move ');
    engine.send('moves $move');
  }
  stdout.write('\n${(await engine.ask('query result')).first}\n');
  engine.close();
}
