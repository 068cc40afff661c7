package dev.tenon.local;

import dev.tenon.model.Cancellation;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Lets one thread of one process at a time write to a folder. A crash releases the lock. */
final class FolderLock {
  interface Work<T> {
    T run() throws IOException;
  }

  // Closing any channel to a file drops the whole process's lock on it, so threads queue here
  // first.
  private static final Map<Path, Lock> IN_THIS_PROCESS = new ConcurrentHashMap<>();

  private FolderLock() {}

  static <T> T holding(Path folder, Cancellation stop, Runnable onWait, Work<T> work)
      throws IOException {
    Path file = Files.createDirectories(folder).toRealPath().resolve("lock");
    Lock local = IN_THIS_PROCESS.computeIfAbsent(file, unused -> new ReentrantLock());
    Waiting.lock(local, stop);
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      if (channel.tryLock() == null) {
        onWait.run();
        while (channel.tryLock() == null) {
          Waiting.briefly(stop);
        }
      }
      return work.run();
    } finally {
      local.unlock();
    }
  }
}
