package dev.tenon.local;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;

/** A file as it is now, to tell whether what was read from it still holds. */
record FileVersion(Path path, long size, FileTime modified) {
  static FileVersion of(Path file) throws IOException {
    // Links are not followed: the engine finds the other parts of a split model by this name.
    return new FileVersion(
        file.toAbsolutePath(), Files.size(file), Files.getLastModifiedTime(file));
  }
}
