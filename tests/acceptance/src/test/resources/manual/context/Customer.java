package context;

public record Customer(String id) {}
