package dev.tenon.samples.shop;

import dev.tenon.journal.JournalException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.ResponseEntityExceptionHandler;

/** Turns a caller's mistake into a status with its reason. */
@RestControllerAdvice
class JournalErrors extends ResponseEntityExceptionHandler {
  @ExceptionHandler
  ProblemDetail refuse(JournalException e) {
    HttpStatus status =
        switch (e.kind()) {
          case BAD_ID, NO_SUCH_RUN, NO_SUCH_HOLD -> HttpStatus.NOT_FOUND;
          case IN_USE, ALREADY_DECIDED, MISMATCH -> HttpStatus.CONFLICT;
          default -> throw e;
        };
    return ProblemDetail.forStatusAndDetail(status, e.getMessage());
  }
}
