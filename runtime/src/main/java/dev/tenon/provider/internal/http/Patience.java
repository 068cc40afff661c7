package dev.tenon.provider.internal.http;

import java.time.Duration;

/** How long, how often and for how much a model is waited for. */
public record Patience(Duration timeout, Duration stallTimeout, int attempts, int maxReplyBytes) {}
