package dev.tenon.spring;

import dev.tenon.agent.ThreadCarrier;
import java.util.Optional;
import org.springframework.security.authentication.AnonymousAuthenticationToken;
import org.springframework.security.concurrent.DelegatingSecurityContextRunnable;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolderStrategy;

/** Takes the caller's authentication to tool and model threads. */
record SecurityCarrier(SecurityContextHolderStrategy holder) implements ThreadCarrier {
  @Override
  public Runnable carry(Runnable task) {
    // A copy, so that a tool which switches users changes neither the caller's session nor a peer.
    SecurityContext copy = holder.createEmptyContext();
    copy.setAuthentication(holder.getContext().getAuthentication());
    DelegatingSecurityContextRunnable carried = new DelegatingSecurityContextRunnable(task, copy);
    carried.setSecurityContextHolderStrategy(holder);
    return carried;
  }

  @Override
  public Optional<String> user() {
    return Optional.ofNullable(holder.getContext().getAuthentication())
        .filter(who -> !(who instanceof AnonymousAuthenticationToken))
        .map(Authentication::getName);
  }
}
