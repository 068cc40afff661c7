package dev.tenon.provider.spi;

import static java.util.stream.Collectors.joining;

import dev.tenon.internal.Texts;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.tool.Media;
import java.util.List;
import java.util.Set;

/**
 * The media that an API takes. Each list holds the starts of media types, such as {@code image/}.
 *
 * @param inResults those that a tool's result may hold. Others follow the results.
 */
public record MediaSupport(List<String> types, List<String> inResults) {
  /** What Chat Completions takes. */
  public static final MediaSupport CHAT =
      of("image/", "application/pdf", "audio/wav", "audio/mpeg");

  /** These types, in a user's message only. */
  public static MediaSupport of(String... types) {
    return new MediaSupport(List.of(types), List.of());
  }

  /** The same, with all of the types in results too. */
  public MediaSupport alsoInResults() {
    return new MediaSupport(types, types);
  }

  /** What is left for a model that lacks these features. */
  public MediaSupport without(Set<Feature> lacking) {
    return new MediaSupport(
        types.stream().filter(type -> !lacking.contains(featureOf(type))).toList(), inResults);
  }

  /** Whether the feature is a kind of media, of which some type is taken. */
  public boolean has(Feature feature) {
    return types.stream().anyMatch(type -> featureOf(type) == feature);
  }

  /** Whether the file may be inside a tool's result. */
  public boolean fitsResult(Media file) {
    return inResults.stream().anyMatch(file.mediaType()::startsWith);
  }

  /** Throws a fault that names the file, unless it is taken. */
  void require(Media file) {
    if (types.stream().noneMatch(file.mediaType()::startsWith)) {
      Feature kind = Feature.toTake(file.kind());
      String others = types.stream().filter(type -> featureOf(type) == kind).collect(joining(", "));
      String lack = others.isEmpty() ? "lacks " + kind : "takes " + kind + " only as " + others;
      throw new Fault(Kind.BAD_REQUEST, "the model " + lack + ", so it cannot be shown " + file)
          .advising("Use a model that takes " + file.mediaType() + ", or leave the file out.");
    }
  }

  /** A server may refuse media in any words, so the advice names what the request held. */
  public static Fault pointingAtMedia(Fault fault, List<Message> sent) {
    List<Media> files = sent.stream().flatMap(message -> sentOf(message).stream()).toList();
    if (files.isEmpty()) {
      return fault;
    }
    if (fault.blamesBody()) {
      String held = files.stream().map(Media::reference).distinct().collect(joining(", "));
      fault.advising(
          "The request held "
              + Texts.shorten(held, 400)
              + ". Check that the model takes such files, and of that size.");
    }
    return fault.hidingData();
  }

  /** The file as a {@code data:} URL. */
  public static String dataUrl(Media file) {
    return "data:" + file.mediaType() + ";base64," + file.base64();
  }

  /** A plain name for a PDF. Some APIs need one, and go by its extension. */
  public static String pdfName(Media file) {
    String name = file.name().orElse("document").replaceFirst("(?i)\\.pdf$", "");
    return name.replaceAll("[^\\p{L}\\p{N} ._-]+", "_") + ".pdf";
  }

  /** A stored answer keeps the files that it refers to, but no API takes them from a model. */
  public static List<Media> sentOf(Message message) {
    return message.role() == Message.Role.ASSISTANT ? List.of() : message.media();
  }

  private static Feature featureOf(String type) {
    if (type.startsWith("image/")) {
      return Feature.IMAGES;
    }
    return type.startsWith("audio/") ? Feature.AUDIO : Feature.PDFS;
  }
}
