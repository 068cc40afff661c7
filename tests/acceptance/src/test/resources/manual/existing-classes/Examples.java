// imports
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.Pageable;

class Examples {
  void aWholeClass() {
    try (Printed printed = new Printed()) {
      Accounts.main(new String[0]);
      assertThat(printed.text()).isEqualTo("{\"id\":1,\"name\":\"Ada\"}");
    }
    assertThat(AccountsToolset.of(new Accounts()).specs())
        .extracting(ToolSpec::name)
        .containsExactly("findById", "save", "delete");
  }

  void aClassThatIsNotEdited() {
    OwnerRepository repository = new OwnerRepository();
    // example 2.2
    assertThat(tools.call("findById", "{\"id\":7}").json()).isEqualTo("{\"id\":7}");
    assertThat(tools.specs())
        .extracting(ToolSpec::name, ToolSpec::requiresApproval)
        .containsExactly(tuple("findById", false), tuple("findAll", false), tuple("save", true));
  }
}

record Owner(int id) {}

class OwnerRepository {
  public Owner findById(int id) {
    return new Owner(id);
  }

  public List<Owner> findAll() {
    return List.of();
  }

  public Page<Owner> findAll(Pageable pageable) {
    return new PageImpl<>(findAll(), pageable, 0);
  }

  public void save(Owner owner) {}
}

// example 2.1
