package dev.tenon.samples.shop;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalStore;
import dev.tenon.journal.RunState;
import java.security.Principal;
import java.util.ArrayList;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.concurrent.DelegatingSecurityContextCallable;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** The manager's side: the calls that wait, and decisions on them. */
@RestController
class ApprovalController {
  record Request(String run, String hold, Hold.Reason reason, String customer, String call) {}

  record Decision(String run, String hold, boolean approve) {
    Decision {
      if (run == null || hold == null) {
        throw new IllegalArgumentException("A decision needs a run and a hold");
      }
    }
  }

  record Resumed(Outcome.Status status) {}

  private final Agent assistant;
  private final JournalStore journals;
  private final UserDetailsService users;

  ApprovalController(Agent assistant, JournalStore journals, UserDetailsService users) {
    this.assistant = assistant;
    this.journals = journals;
    this.users = users;
  }

  @GetMapping("/approvals")
  List<Request> waiting() {
    List<Request> requests = new ArrayList<>();
    for (String run : journals.list(RunState.WAITING)) {
      SavedRun saved = SavedRun.read(journals.journal(run));
      for (Hold hold : saved.waiting()) {
        requests.add(new Request(run, hold.id(), hold.reason(), customerOf(saved), hold.display()));
      }
    }
    return requests;
  }

  @PostMapping(path = "/approvals", consumes = APPLICATION_JSON_VALUE)
  Resumed decide(@RequestBody Decision decision, Principal manager) throws Exception {
    Journal journal = journals.journal(decision.run());
    SavedRun saved = SavedRun.read(journal);
    SecurityContext asCustomer = contextOf(customerOf(saved));
    if (decision.approve()) {
      saved.approve(decision.hold(), manager.getName());
    } else {
      saved.deny(decision.hold(), manager.getName(), "The manager said no.");
    }
    // Tenon would refuse to resume it as the manager.
    return new Resumed(
        DelegatingSecurityContextCallable.create(() -> assistant.resume(journal), asCustomer)
            .call()
            .status());
  }

  /** The customer's rights as they are now, and not as they were when the run began. */
  private SecurityContext contextOf(String name) {
    UserDetails customer = users.loadUserByUsername(name);
    if (!customer.isEnabled()
        || !customer.isAccountNonLocked()
        || !customer.isAccountNonExpired()) {
      throw new ResponseStatusException(HttpStatus.CONFLICT, "The customer's account is closed.");
    }
    return new SecurityContextImpl(
        UsernamePasswordAuthenticationToken.authenticated(
            customer, null, customer.getAuthorities()));
  }

  private static String customerOf(SavedRun saved) {
    return saved.label(ChatController.CUSTOMER).orElseThrow();
  }
}
