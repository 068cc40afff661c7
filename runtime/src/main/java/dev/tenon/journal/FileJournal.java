package dev.tenon.journal;

import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalException.Kind;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A journal in a file, held with the operating system's lock, which ends with its process. It is
 * written without a channel, since an interrupt would close that.
 */
final class FileJournal implements Journal {
  // Both are beyond the content, since on Windows a lock keeps readers out. Whoever asks if the
  // file is held tries the second, and so never turns a writer away.
  private static final long WRITER_BYTE = Long.MAX_VALUE - 1;
  private static final long PRESENCE_BYTE = Long.MAX_VALUE - 2;

  // Closing any handle on a file drops the process's lock on it, so a held file is not opened
  // again, and a file is opened and closed only under its guard.
  private static final Map<Path, FileWriter> HELD = new ConcurrentHashMap<>();
  private static final List<Object> GUARDS = Stream.generate(Object::new).limit(64).toList();

  private final Path path;
  private final String name;

  private interface Reading<T> {
    T from(RandomAccessFile file) throws IOException;
  }

  FileJournal(Path path, String name) {
    this.path = path;
    this.name = name;
  }

  static FileAttribute<?>[] permissions(Path path, String posix) {
    return isPosix(path)
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix))
        }
        : new FileAttribute<?>[0];
  }

  @Override
  public List<String> read() {
    return look(file -> Contents.of(file).records())
        .orElseThrow(
            () ->
                new JournalException(
                    Kind.NO_SUCH_RUN,
                    "The journal " + name + " cannot be read: there is no such file or folder."));
  }

  @Override
  public FileWriter open() {
    return open(Contents::of);
  }

  private FileWriter open(Reading<Contents> reading) {
    try {
      boolean created = create();
      Path real = path.toRealPath();
      synchronized (guardOf(real)) {
        if (HELD.containsKey(real)) {
          throw inUse("run");
        }
        FileWriter writer = new FileWriter(real, created, reading);
        HELD.put(real, writer);
        return writer;
      }
    } catch (IOException e) {
      throw failure("opened", e);
    }
  }

  @Override
  public String toString() {
    return name;
  }

  Optional<String> lastRecord() {
    return look(Contents::endOf)
        .flatMap(end -> end.records().stream().reduce((earlier, later) -> later));
  }

  boolean isHeld() {
    return look(file ->
            HELD.containsKey(path.toRealPath())
                || file.getChannel().tryLock(PRESENCE_BYTE, 1, true) == null)
        .orElse(false);
  }

  boolean delete() {
    try (FileWriter writer = open(Contents::endOf)) {
      writer.deleteOnClose = true;
      return !writer.records().isEmpty();
    }
  }

  /** Empty if there is no file. */
  private <T> Optional<T> look(Reading<T> reading) {
    try {
      Path real = path.toRealPath();
      synchronized (guardOf(real)) {
        FileWriter holder = HELD.get(real);
        if (holder != null) {
          return Optional.of(holder.look(reading));
        }
        try (RandomAccessFile file = new RandomAccessFile(real.toFile(), "r")) {
          return Optional.of(reading.from(file));
        }
      }
    } catch (IOException e) {
      // One that was missing may have been made since.
      if (e instanceof NoSuchFileException || Files.notExists(path)) {
        return Optional.empty();
      }
      throw failure("read", e);
    }
  }

  /** False if the file was there already. */
  private boolean create() throws IOException {
    try {
      Files.createFile(path, permissions(path, "rw-------"));
    } catch (FileAlreadyExistsException existing) {
      return false;
    }
    if (isPosix(path)) {
      // A synced file is lost all the same if its name is not.
      try (FileChannel folder = FileChannel.open(path.getParent())) {
        folder.force(true);
      }
    }
    return true;
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static Object guardOf(Path real) {
    return GUARDS.get(Math.floorMod(real.hashCode(), GUARDS.size()));
  }

  private static @Nullable Object identityOf(Path real) throws IOException {
    return Files.readAttributes(real, BasicFileAttributes.class).fileKey();
  }

  private JournalException inUse(String by) {
    return new JournalException(
        Kind.IN_USE, "The journal " + name + " is in use by another " + by + ".");
  }

  private JournalException failure(String verb, IOException e) {
    String why =
        e instanceof NoSuchFileException
            ? "there is no such file or folder"
            : e instanceof AccessDeniedException ? "permission denied" : Texts.messageOf(e);
    return new JournalException(
        Kind.STORAGE, "The journal " + name + " cannot be " + verb + ": " + why + ".", e);
  }

  final class FileWriter implements Writer {
    private final Path real;
    private final RandomAccessFile file;
    private final Contents atOpening;
    private long length = -1;
    private boolean deleteOnClose;

    private FileWriter(Path real, boolean created, Reading<Contents> reading) throws IOException {
      this.real = real;
      Object identity = identityOf(real);
      this.file = new RandomAccessFile(real.toFile(), "rw");
      try {
        // The last holder may have deleted the file that is open here.
        if (!lock(WRITER_BYTE)
            || !Files.exists(real)
            || !Objects.equals(identity, identityOf(real))) {
          throw inUse("process");
        }
        for (int tries = 0; tries < 1000 && !lock(PRESENCE_BYTE); tries++) {
          LockSupport.parkNanos(1_000_000);
        }
        this.atOpening = reading.from(file);
        // Asking for a run that does not exist leaves nothing behind.
        this.deleteOnClose = created && file.length() == 0;
      } catch (IOException | RuntimeException e) {
        file.close();
        throw e;
      }
    }

    @Override
    public List<String> records() {
      return atOpening.records();
    }

    @Override
    public synchronized void append(String record, boolean sync) {
      try {
        boolean madeHere = deleteOnClose;
        deleteOnClose = false;
        boolean first = length < 0;
        if (first) {
          length = atOpening.length();
          file.setLength(length);
          if (length == 0 && !madeHere && isPosix(real) && Files.isRegularFile(real)) {
            keepToOwner();
          }
        }
        byte[] line =
            ((first && atOpening.lacksLineEnd() ? "\n" : "") + record + "\n")
                .getBytes(StandardCharsets.UTF_8);
        if (length + line.length > Contents.MAX_BYTES) {
          throw new IOException("it would be larger than 512 MiB");
        }
        file.seek(length);
        file.write(line);
        length += line.length;
        if (sync) {
          file.getFD().sync();
        }
      } catch (IOException e) {
        throw failure("written", e);
      }
    }

    @Override
    public void close() {
      synchronized (guardOf(real)) {
        if (!HELD.remove(real, this)) {
          return;
        }
        try {
          try (file) {
            if (deleteOnClose && isPosix(real)) {
              Files.deleteIfExists(path);
            }
          }
          // Windows deletes no file that is open, and so none that another has taken since.
          if (deleteOnClose && !isPosix(real)) {
            Files.deleteIfExists(path);
          }
        } catch (IOException e) {
          throw failure(deleteOnClose ? "deleted" : "closed", e);
        }
      }
    }

    /** An empty file that someone else made, as with {@code touch}, may be readable by all. */
    private void keepToOwner() throws IOException {
      Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
    }

    private boolean lock(long position) throws IOException {
      return file.getChannel().tryLock(position, 1, false) != null;
    }

    private synchronized <T> T look(Reading<T> reading) throws IOException {
      return reading.from(file);
    }
  }
}
