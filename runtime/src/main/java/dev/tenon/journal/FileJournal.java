package dev.tenon.journal;

import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A journal in a file, held with the operating system's lock, which ends with its process. It is
 * written without a channel, since an interrupt would close that.
 */
final class FileJournal implements Journal {
  private static final long MAX_BYTES = 512L << 20;

  // Closing any handle on a file drops the process's lock on it, so a held file is not opened
  // again.
  private static final Map<Path, FileWriter> HELD = new HashMap<>();

  private final Path path;

  FileJournal(Path path) {
    this.path = path;
  }

  @Override
  public List<String> read() {
    synchronized (HELD) {
      try {
        FileWriter holder = HELD.get(path.toRealPath());
        if (holder != null) {
          return holder.contents().records;
        }
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
          return Contents.of(bytesOf(file)).records;
        }
      } catch (IOException e) {
        throw failure("read", e);
      }
    }
  }

  @Override
  public Writer open() {
    synchronized (HELD) {
      try {
        create();
        Path real = path.toRealPath();
        if (HELD.containsKey(real)) {
          throw new JournalException("The journal " + path + " is in use by another run.");
        }
        FileWriter writer = new FileWriter(real);
        HELD.put(real, writer);
        return writer;
      } catch (IOException e) {
        throw failure("opened", e);
      }
    }
  }

  @Override
  public String toString() {
    return path.toString();
  }

  private void create() throws IOException {
    try {
      if (!path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createFile(path);
        return;
      }
      Files.createFile(
          path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      // A synced file is lost all the same if its name is not.
      try (FileChannel folder = FileChannel.open(path.getParent())) {
        folder.force(true);
      }
    } catch (FileAlreadyExistsException existing) {
      // Then it is the journal to go on with.
    }
  }

  private byte[] bytesOf(RandomAccessFile file) throws IOException {
    long length = file.length();
    if (length > MAX_BYTES) {
      throw new IOException("it is larger than 512 MiB");
    }
    byte[] bytes = new byte[(int) length];
    file.seek(0);
    file.readFully(bytes);
    return bytes;
  }

  private JournalException failure(String verb, IOException e) {
    String why =
        e instanceof NoSuchFileException ? "there is no such file or folder" : Texts.messageOf(e);
    return new JournalException("The journal " + path + " cannot be " + verb + ": " + why + ".", e);
  }

  /**
   * A file's records, without a last line that a crash tore.
   *
   * @param length the bytes that they take up
   */
  private record Contents(List<String> records, int length, boolean lacksLineEnd) {
    static Contents of(byte[] bytes) {
      int lastLine = bytes.length;
      while (lastLine > 0 && bytes[lastLine - 1] != '\n') {
        lastLine--;
      }
      String last =
          new String(bytes, lastLine, bytes.length - lastLine, StandardCharsets.UTF_8)
              .replace("\0", "");
      // Text that no record starts with is not ours to drop.
      boolean torn = "{\"n\":".startsWith(Texts.head(last, 5)) && Json.tryParse(last).isEmpty();
      int length = torn ? lastLine : bytes.length;
      String text = new String(bytes, 0, length, StandardCharsets.UTF_8);
      List<String> lines =
          (text.startsWith("\uFEFF") ? text.substring(1) : text)
              .lines()
              .filter(line -> !line.isBlank())
              .toList();
      return new Contents(lines, length, length > lastLine);
    }
  }

  private final class FileWriter implements Writer {
    private final Path real;
    private final RandomAccessFile file;
    private final Contents atOpening;
    private long length = -1;

    FileWriter(Path real) throws IOException {
      this.real = real;
      this.file = new RandomAccessFile(real.toFile(), "rw");
      try {
        // Beyond the content, since on Windows a lock keeps readers out.
        if (file.getChannel().tryLock(Long.MAX_VALUE - 1, 1, false) == null) {
          throw new JournalException("The journal " + path + " is in use by another process.");
        }
        this.atOpening = contents();
      } catch (IOException | RuntimeException e) {
        file.close();
        throw e;
      }
    }

    synchronized Contents contents() throws IOException {
      return Contents.of(bytesOf(file));
    }

    @Override
    public List<String> records() {
      return atOpening.records;
    }

    @Override
    public synchronized void append(String record, boolean sync) {
      try {
        boolean first = length < 0;
        if (first) {
          length = atOpening.length;
          file.setLength(length);
        }
        byte[] line =
            ((first && atOpening.lacksLineEnd ? "\n" : "") + record + "\n")
                .getBytes(StandardCharsets.UTF_8);
        if (length + line.length > MAX_BYTES) {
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
      synchronized (HELD) {
        HELD.remove(real, this);
        try {
          file.close();
        } catch (IOException e) {
          throw failure("closed", e);
        }
      }
    }
  }
}
