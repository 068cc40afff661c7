package dev.tenon.processor;

import com.fasterxml.jackson.annotation.JsonView;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.guava.GuavaModule;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.joda.JodaModule;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import com.fasterxml.jackson.module.paramnames.ParameterNamesModule;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import org.openapitools.jackson.nullable.JsonNullableModule;

/** What a Spring Boot controller would make of a method's result or parameter. */
enum Oracle {
  JACKSON_2 {
    @Override
    String write(Method method, Object value) throws Exception {
      JavaType type = TWO.constructType(method.getGenericReturnType());
      ObjectWriter writer = TWO.writerWithView(view(method));
      boolean holdsOthers = type.isContainerType() || type.isReferenceType();
      return (holdsOthers ? writer.forType(type) : writer).writeValueAsString(value);
    }

    @Override
    Object read(Parameter parameter, String json) throws Exception {
      return TWO.readerWithView(view(parameter))
          .forType(TWO.constructType(parameter.getParameterizedType()))
          .readValue(json);
    }
  },

  JACKSON_3 {
    @Override
    String write(Method method, Object value) {
      var type = THREE.constructType(method.getGenericReturnType());
      var writer = THREE.writerWithView(view(method));
      boolean holdsOthers = type.isContainerType() || type.isReferenceType();
      return (holdsOthers ? writer.forType(type) : writer).writeValueAsString(value);
    }

    @Override
    Object read(Parameter parameter, String json) {
      return THREE
          .readerWithView(view(parameter))
          .forType(THREE.constructType(parameter.getParameterizedType()))
          .readValue(json);
    }
  };

  private static final ObjectMapper TWO =
      JsonMapper.builder()
          .addModules(new Jdk8Module(), new JavaTimeModule(), new ParameterNamesModule())
          .addModules(new GuavaModule(), new JodaModule(), new JsonNullableModule())
          .disable(MapperFeature.DEFAULT_VIEW_INCLUSION)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
          .build();

  private static final tools.jackson.databind.ObjectMapper THREE =
      new tools.jackson.databind.json.JsonMapper();

  abstract String write(Method method, Object value) throws Exception;

  abstract Object read(Parameter parameter, String json) throws Exception;

  private static Class<?> view(AnnotatedElement element) {
    JsonView view = element.getAnnotation(JsonView.class);
    return view == null ? null : view.value()[0];
  }
}
