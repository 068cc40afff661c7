package org.springframework.samples.shop;

import dev.tenon.annotations.Tool;
import dev.tenon.annotations.ToolsOf;
import org.springframework.data.repository.CrudRepository;
import org.springframework.data.repository.Repository;
import org.springframework.util.MimeType;

/** An application that lies, as PetClinic does, among Spring's own packages. */
public final class Shop {
  private Shop() {}

  public record Item(String name) {}

  @Tool
  public static class Till {
    public String find(int id) {
      return "till";
    }

    public void refuse() {
      throw new IllegalStateException("The till is closed");
    }

    public void misuseSpring() {
      MimeType.valueOf("secret");
    }
  }

  @Tool
  public interface Cleaning {
    String clean();
  }

  public static class CleaningImpl implements Cleaning {
    @Override
    public String clean() {
      return "outside the repository";
    }
  }

  @Tool
  public interface Owners extends Repository<Item, Integer>, Cleaning {
    String find(int id);
  }

  public interface Items extends CrudRepository<Item, Integer> {}

  @ToolsOf(
      value = Items.class,
      methods = {"save", "count"})
  public interface ItemTools {}
}
