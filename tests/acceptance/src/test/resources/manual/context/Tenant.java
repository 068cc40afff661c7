package context;

public record Tenant(String name) {}
