package dev.tenon.agent.media;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.annotations.Tool;
import dev.tenon.model.ChatRequest;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tools that give and take media. */
class Studio {
  static final Media SHOT = image("my screen");
  static final Media FRONT = image("front");
  static final Media BACK = image("back");

  final List<Media> taken = new CopyOnWriteArrayList<>();

  record Album(String title, int count, Media cover, List<Media> pages) {}

  record Parts(Optional<Media> first, Map<String, Media> rest) {}

  record Hidden(String title, Media original) {}

  /** Only databind can write it, as an {@code Object}. */
  public static final class Frame {
    public Media getPicture() {
      return FRONT;
    }

    public Map<Media, ToolResult> getNotes() {
      return Map.of(SHOT, ToolResult.of(BACK));
    }
  }

  static Media image(String name) {
    return Media.of(("the pixels of " + name).getBytes(UTF_8), "image/png").withName(name + ".png");
  }

  static List<Media> shownIn(ChatRequest request) {
    return request.messages().stream().flatMap(message -> message.media().stream()).toList();
  }

  static String given(Media file) {
    return "{\"file\":\"" + file + "\"}";
  }

  Toolset tools() {
    return StudioToolset.of(this);
  }

  /** Takes a photo. */
  @Tool(readOnly = true)
  Media photo() {
    return FRONT;
  }

  /** Draws the answer. */
  @Tool(readOnly = true, returnDirect = true)
  Media draw() {
    return BACK;
  }

  /** Gives what an outsider sent. */
  @Tool(readOnly = true, untrusted = true)
  Media inbox() {
    return BACK;
  }

  /** Gives the album. */
  @Tool(readOnly = true)
  CompletableFuture<Album> album() {
    return CompletableFuture.completedFuture(new Album("Trip", 2, FRONT, List.of(FRONT, BACK)));
  }

  /** Gives back its parts. */
  @Tool(readOnly = true)
  Parts echo(Parts parts) {
    return parts;
  }

  /** Gives a frame. */
  @Tool(readOnly = true)
  Object frame() {
    return new Frame();
  }

  /** Gives a title alone. */
  @Tool(readOnly = true, hide = "Hidden.original")
  Hidden hidden() {
    return new Hidden("Trip", FRONT);
  }

  /** Gives a large file. */
  @Tool(readOnly = true)
  Media large(int number) {
    byte[] bytes = new byte[15 << 20];
    bytes[0] = (byte) number;
    return Media.of(bytes, "application/pdf");
  }

  /** Prints a file. */
  @Tool
  void print(Media file) {
    taken.add(file);
  }

  /** Publishes a file. */
  @Tool(requiresApproval = true)
  void publish(Media file) {
    taken.add(file);
  }
}
