package dev.tenon.eval;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import okio.ByteString;

/**
 * What tells one command's evaluation from another's in the same folder.
 *
 * @param dataset an absolute path
 * @param files a digest of the dataset's and the config's paths, which an edit leaves as it is
 * @param agent a digest of what gives the answers
 * @param digest of those, the config's content and the repetitions
 */
record Setup(Path dataset, String files, String agent, String digest) {
  static Setup of(Settings settings, Path dataset, String config) {
    String files =
        digestOf(absolute(dataset), Optional.ofNullable(settings.configFile).map(Setup::absolute));
    String agent = digestOf(settings.answerer);
    return new Setup(
        absolute(dataset), files, agent, digestOf(files, agent, config, settings.reps));
  }

  private static Path absolute(Path file) {
    return file.toAbsolutePath().normalize();
  }

  private static String digestOf(Object... parts) {
    return ByteString.encodeString(Arrays.toString(parts), UTF_8).sha256().hex();
  }
}
