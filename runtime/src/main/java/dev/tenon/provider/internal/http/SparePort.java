package dev.tenon.provider.internal.http;

import java.io.IOException;
import java.net.ConnectException;
import okhttp3.Interceptor;
import okhttp3.Request;
import okhttp3.Response;

/** Tries a second port when nothing listens on the first, and stays with the one that answers. */
final class SparePort implements Interceptor {
  private final int usual;
  private final int spare;
  private volatile boolean spareFirst;

  SparePort(int usual, int spare) {
    this.usual = usual;
    this.spare = spare;
  }

  @Override
  public Response intercept(Chain chain) throws IOException {
    boolean triesSpare = spareFirst;
    try {
      return chain.proceed(at(triesSpare, chain.request()));
    } catch (ConnectException nobodyThere) {
      Response response = chain.proceed(at(!triesSpare, chain.request()));
      spareFirst = !triesSpare;
      return response;
    }
  }

  private Request at(boolean isSpare, Request request) {
    int port = isSpare ? spare : usual;
    return request.newBuilder().url(request.url().newBuilder().port(port).build()).build();
  }
}
