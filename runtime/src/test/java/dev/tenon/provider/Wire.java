package dev.tenon.provider;

import dev.tenon.model.Usage;
import java.util.List;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;

/** Responses in each format, written from its specification where no recording has them. */
enum Wire {
  CHAT(
      "openai-chat:m",
      "{'choices':[{'message':{'content':'Hi'},'finish_reason':'stop'}]}",
      "{'choices':[{'message':{'tool_calls':[{'id':'a','function':{'name':'pay','arguments':%2$s}}]},'finish_reason':'%3$s'}],'usage':{'prompt_tokens':30,'completion_tokens':7,'prompt_tokens_details':{'cached_tokens':20,'cache_write_tokens':6}}}",
      List.of("tool_calls", "length", "content_filter"),
      List.of(
          "{'choices':[{'delta':{'role':'assistant'}}]}",
          "{'choices':[{'delta':{'content':'Hi'}}]}",
          "{'choices':[{'delta':{},'finish_reason':'stop'}]}",
          "[DONE]"),
      "{'error':{'message':'Overloaded','type':'server_error'}}"),
  RESPONSES(
      "openai-responses:m",
      "{'status':'completed','output':[{'type':'message','content':[{'type':'output_text','text':'Hi'}]}]}",
      "{%3$s,'output':[{'type':'function_call','call_id':'a','name':'pay','arguments':%2$s}],'usage':{'input_tokens':30,'output_tokens':7,'input_tokens_details':{'cached_tokens':20,'cache_write_tokens':6}}}",
      List.of(
          "'status':'completed'",
          "'status':'incomplete','incomplete_details':{'reason':'max_output_tokens'}",
          "'status':'incomplete','incomplete_details':{'reason':'content_filter'}"),
      List.of(
          "{'type':'response.created'}",
          "{'type':'response.output_text.delta','delta':'Hi'}",
          "{'type':'response.completed','response':{'status':'completed','output':[{'type':'message','content':[{'text':'Hi'}]}]}}"),
      "{'type':'response.failed','response':{'status':'failed','error':{'code':'server_error','message':'Overloaded'}}}"),
  ANTHROPIC(
      "anthropic:m",
      "{'content':[{'type':'text','text':'Hi'}],'stop_reason':'end_turn'}",
      "{'content':[{'type':'tool_use','id':'a','name':'pay','input':%1$s}],'stop_reason':'%3$s','usage':{'input_tokens':4,'cache_creation_input_tokens':6,'cache_read_input_tokens':20,'output_tokens':7}}",
      List.of("tool_use", "max_tokens", "refusal"),
      List.of(
          "{'type':'content_block_start','index':0,'content_block':{'type':'text','text':''}}",
          "{'type':'content_block_delta','index':0,'delta':{'type':'text_delta','text':'Hi'}}",
          "{'type':'message_stop'}"),
      "{'type':'error','error':{'type':'overloaded_error','message':'Overloaded'}}"),
  GEMINI(
      "gemini:m",
      "{'candidates':[{'content':{'parts':[{'text':'Hm','thought':true},{'text':'Hi'}]},'finishReason':'STOP'}]}",
      "{'candidates':[{'content':{'parts':[{'functionCall':{'name':'pay','args':%1$s}}]},'finishReason':'%3$s'}],'usageMetadata':{'promptTokenCount':30,'candidatesTokenCount':7,'cachedContentTokenCount':20}}",
      List.of("STOP", "MAX_TOKENS", "SAFETY"),
      List.of(
          "{'candidates':[{'content':{'parts':[{'text':'Hm','thought':true}]}}]}",
          "{'candidates':[{'content':{'parts':[{'text':'Hi'}]}}]}",
          "{'candidates':[{'finishReason':'STOP'}]}"),
      "{'error':{'code':503,'message':'Overloaded','status':'UNAVAILABLE'}}");

  enum Ending {
    WHOLE,
    CUT_OFF,
    REFUSED
  }

  final String model;
  private final String hi;
  private final String call;
  private final String endings;
  private final String events;
  private final String overloaded;

  Wire(
      String model,
      String hi,
      String call,
      List<String> endings,
      List<String> events,
      String overloaded) {
    this.model = model;
    this.hi = hi;
    this.call = call;
    this.endings = String.join("\n", endings);
    this.events = String.join("\n", events);
    this.overloaded = overloaded;
  }

  MockResponse.Builder hi() {
    return Stub.json(200, hi);
  }

  MockResponse.Builder call(String arguments, Ending ending) {
    return call("pay", arguments, ending);
  }

  MockResponse.Builder call(String tool, String arguments, Ending ending) {
    List<String> reasons = endings.lines().toList();
    String reason =
        switch (ending) {
          case WHOLE -> reasons.get(0);
          case CUT_OFF -> reasons.get(1);
          case REFUSED -> reasons.get(2);
        };
    return Stub.json(
        200,
        call.replace("'pay'", "'" + tool + "'")
            .formatted(arguments, "'" + arguments.replace('\'', '`') + "'", reason));
  }

  /** What {@link #call} costs. Gemini charges nothing more for what it caches. */
  Usage callUsage() {
    return Usage.of(30, 7).withCachedTokens(20).withCacheWriteTokens(this == GEMINI ? 0 : 6);
  }

  MockResponse.Builder streamHi() {
    return Stub.events(events.lines().toArray(String[]::new));
  }

  /** The start of that stream: one event has no text, and two have all of it. */
  MockResponse.Builder streamOnly(int count) {
    return Stub.events(events.lines().limit(count).toArray(String[]::new));
  }

  MockResponse.Builder streamThenFail(int count) {
    return Stub.events(
        Stream.concat(events.lines().limit(count), Stream.of(overloaded)).toArray(String[]::new));
  }
}
