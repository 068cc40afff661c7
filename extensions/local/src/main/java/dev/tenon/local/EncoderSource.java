package dev.tenon.local;

import dev.tenon.model.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import okio.Buffer;
import okio.BufferedSource;
import okio.HashingSink;
import okio.Okio;
import org.jspecify.annotations.Nullable;

/** Where an embedding model comes from. */
interface EncoderSource {
  /** No owner's name on the hub starts so, and a chat model of the same name is kept apart. */
  String FOLDER = "@embedders/";

  /** Differs whenever the vectors do, short of a change to a repository on the hub. */
  String name();

  /** The GGUF file, downloaded and converted if need be. */
  Path file(Cancellation stop);

  record OnHub(ModelStore store, ModelName model) implements EncoderSource {
    @Override
    public String name() {
      return model.toString();
    }

    @Override
    public Path file(Cancellation stop) {
      return store.fetch(model, FOLDER + model.folder(), new EncoderConverter(), stop);
    }
  }

  /**
   * A folder, known by its content: a model that is trained again keeps its size, and a container's
   * image may keep its times. It stands for the content that it first read.
   */
  final class OnDisk implements EncoderSource {
    private final ModelStore store;
    private final Path path;
    private @Nullable String digest;

    OnDisk(ModelStore store, Path path) {
      this.store = store;
      this.path = path;
    }

    @Override
    public String name() {
      String folder = String.valueOf(path.toAbsolutePath().normalize().getFileName());
      try {
        return folder + "@" + firstDigest();
      } catch (IOException e) {
        // No vectors are kept under this name, and the first call says what is wrong.
        return folder + "@unread-" + UUID.randomUUID();
      }
    }

    @Override
    public Path file(Cancellation stop) {
      try {
        String named = firstDigest();
        return store.converted(
            path,
            FOLDER + "@" + named,
            new EncoderConverter(),
            () -> {
              if (!digest().equals(named)) {
                throw new IOException("its files changed while it was in use. Build it again");
              }
            },
            stop);
      } catch (IOException e) {
        Waiting.check(stop);
        throw ModelStore.unavailable("Cannot use the model at " + path, e);
      }
    }

    private synchronized String firstDigest() throws IOException {
      if (digest == null) {
        digest = digest();
      }
      return digest;
    }

    private String digest() throws IOException {
      if (Files.isRegularFile(path)) {
        throw new IOException("it is a file. Name a folder that sentence-transformers saved");
      }
      Buffer hashes = new Buffer();
      for (String name : EncoderLayout.filesIn(path)) {
        try (BufferedSource in = Okio.buffer(Okio.source(path.resolve(name)));
            HashingSink hash = HashingSink.sha256(Okio.blackhole())) {
          in.readAll(hash);
          hashes.writeUtf8(name).write(hash.hash());
        }
      }
      return hashes.sha256().hex().substring(0, 24);
    }
  }
}
