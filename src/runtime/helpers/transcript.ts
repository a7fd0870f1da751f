import type { Message, Role, TextMessage } from "../messages.js";

/** Collects messages for a template whose markers stand inside blocks, where the current role is known only at run time. */
export class Transcript<Turn extends Message = TextMessage> {
  /** The message being written. */
  text = "";
  private role: Role = "user";
  private readonly messages: (Turn | TextMessage)[] = [];

  /** Ends the current message. The next has the given role, or the same. */
  start(role: Role = this.role): void {
    this.messages.push({ role: this.role, content: this.text });
    this.text = "";
    this.role = role;
  }

  /** Adds a block as a message of its own, in the current role. */
  attach(this: Transcript<Message>, content: Message["content"]): void {
    this.insert([{ role: this.role, content }]);
  }

  insert(turns: readonly Turn[]): void {
    this.start();
    for (const turn of turns) this.messages.push(turn);
  }

  end(): (Turn | TextMessage)[] {
    this.start();
    return this.messages;
  }
}
