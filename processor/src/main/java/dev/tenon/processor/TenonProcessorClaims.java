package dev.tenon.processor;

import com.google.auto.service.AutoService;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/**
 * Claims Tenon's annotations, so that {@code -Xlint:processing} has nothing to say about them.
 * {@link TenonProcessor} cannot: it is shown every annotation, and would claim them all. This must
 * come after it in the service file, which its name sees to.
 */
@AutoService(Processor.class)
public final class TenonProcessorClaims extends AbstractProcessor {
  /** The compiler calls this. */
  public TenonProcessorClaims() {}

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("dev.tenon.annotations.*", "dev.tenon.tool.spi.*");
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // Only Tenon's own, and that is the whole job.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    return true;
  }
}
