package dev.tenon.agent.spi;

import dev.tenon.tool.ToolInterceptor;

/** An interceptor that gives no call an approval, so that a run does not count on it for one. */
public interface NeverApproves extends ToolInterceptor {}
