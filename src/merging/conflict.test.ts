import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { claimOf, clash, conflicts } from "./conflict.js";

const pairs = (table) =>
  table
    .trim()
    .split("\n")
    .map((row) => row.split("|").map((text) => text.trim()));
const wary = (a, b) => clash(claimOf(a), claimOf(b), { wary: true });

const OPPOSED = pairs(`
  The portal shall log passwords. | The portal shall not log passwords.
  Passwords must be logged. | Passwords mustn't be logged.
  The portal shall log passwords. | No password shall be logged by the portal.
  The portal shall log passwords. | The portal shall not, at all, log passwords.
  The portal shall log passwords. | The portal shall never log passwords, to prevent leaks.
  The portal shall log user names and passwords. | The portal shall log user names but not passwords.
  The firewall shall allow traffic from the guest network. | The firewall shall deny traffic from the guest network.
  The firewall shall block remote sessions. | The firewall shall not block remote sessions.
  Guest accounts shall be enabled. | Guest accounts shall be disabled.
  The form shall show the card number. | The form shall not show the card number.
  The form shall show the card number. | The form shall hide the card number.
  Only nurses shall change a prescription. | Nurses shall not change a prescription.
  The portal shall allow access with a second factor. | The portal shall allow access without a second factor.
  Backups shall be stored encrypted. | Backups shall be stored unencrypted.
  Passwords shall have at least 12 characters. | Passwords shall have at most 12 characters.
  The portal shall require a second factor from staff. | The portal shall require a second factor from outside dealers.
  Sessions shall end after 15 minutes. | Sessions shall end after 60 minutes.
  Sessions shall end after 15 minutes. | An idle session shall be closed after 15 hours.
  Lock the account after three failures. | Lock the account after 5 failures.
  Lock for 15 minutes after 5 failures. | Lock for 5 minutes after 15 failures.
  Rights shall be reviewed quarterly. | Rights shall be reviewed every year.
  Lock after 5 tries from 3 hosts. | Lock after 3 tries from 5 hosts.
  Allow one session per user. | Allow three sessions per user.
  Uploads shall be limited to 10 MB. | Uploads shall be limited to 10 GB.
  Files shall be scanned before upload. | Files shall be scanned after upload.
  The door shall lock on power failure. | The door shall unlock on power failure.
  A second factor is mandatory for dealers. | A second factor is optional for dealers.
  Log passwords unless debugging is on. | Do not log passwords unless debugging is on.
  会话应在15分钟后结束。 | 会话应在６０分钟后结束。
  Links shall use TLS 1.2. | Links shall use TLS 1.3.
  Disks shall use AES-128. | Disks shall use AES256.
  El sistema debe registrar las contraseñas. | El sistema no debe registrar las contraseñas.
  El sistema debe permitir el acceso remoto. | El sistema debe denegar el acceso remoto.
  La sesión caduca tras quince minutos. | La sesión caduca tras 60 minutos.
  Das System muss Passwörter protokollieren. | Das System darf Passwörter nicht protokollieren.
  Das System muss Passwörter protokollieren. | Das System darf keine Passwörter protokollieren.
  Das System muss den Fernzugriff erlauben. | Das System muss den Fernzugriff verweigern.
  Le système doit journaliser les mots de passe. | Le système ne doit pas journaliser les mots de passe.
  Portalen ska logga lösenord. | Portalen ska inte logga lösenord.
  Η πύλη πρέπει να καταγράφει κωδικούς. | Η πύλη δεν πρέπει να καταγράφει κωδικούς.
  パスワードをログに記録しなければならない。 | パスワードをログに記録してはならない。
  시스템은 사용자 비밀번호를 로그에 기록해야 한다. | 시스템은 사용자 비밀번호를 로그에 기록해서는 안 된다.
  系统应记录密码。 | 系统不应记录密码。
  系统必须记录用户密码。 | 系统不得记录用户密码。
  系统应记录用户密码。 | 系统禁止记录用户密码。
  系统应允许远程访问。 | 系统应拒绝远程访问。
  会话应在15分钟后结束。 | 会话应在六十分钟后结束。
`);

const AGREEING = pairs(`
  The form shall not reveal the card number. | The form shall hide the card number.
  The firewall shall not allow guest traffic. | The firewall shall deny and block guest traffic.
  The portal shall not grant access unless a second factor passes. | The portal shall grant access only if a second factor passes.
  The hub shall not admit devices that are not registered. | The hub shall admit only registered devices.
  The hub shall reject unauthorised devices. | The hub shall accept only authorised devices.
  The portal shall not store passwords in plain text. | The portal shall store passwords hashed.
  Data shall not be sent without encryption. | Data shall be sent with encryption.
  Backups shall not be stored unencrypted. | Backups shall be stored encrypted.
  The archive shall not delete audit records. | The archive shall retain audit records.
  Disks shall be encrypted to prevent disclosure. | Disks shall be encrypted.
  Revoke rights no later than 24 hours after leaving. | Revoke rights within one day of leaving.
  Revoke rights within twenty-four hours. | Revoke rights within 24 h.
  Sessions shall end after 60 minutes. | Sessions shall end after an hour.
  Lock the account after five failures. | Lock the account for 15 minutes after 5 failures.
  Rights shall be reviewed quarterly. | Rights shall be reviewed every 90 days.
  The B2B portal shall serve 10,000 users. | The portal shall serve 10000 users.
  Nurses shall use a second factor. | Doctors shall use a second factor.
  El sistema no debe revelar la contraseña. | El sistema debe ocultar la contraseña.
  Das System darf das Passwort nicht anzeigen. | Das System muss das Passwort verbergen.
  系统不得显示密码。 | 系统应隐藏密码。
  系统不得记录密码。 | 系统禁止记录密码。
  会话应在15分钟后结束。 | 会话应在十五分钟后结束。
`);

describe("conflicts", () => {
  it.each(OPPOSED)("sets %s against %s", (a, b) => {
    expect([conflicts(a, b), wary(a, b)]).toEqual([true, true]);
  });

  it.each(AGREEING)("lets %s stand with %s", (a, b) => {
    expect([conflicts(a, b), wary(a, b)]).toEqual([false, false]);
  });

  it.each(
    pairs(`
      The portal shall never write passwords to the audit trail. | The portal shall record passwords in the audit trail.
      The portal shall not log user passwords in the audit trail. | The portal shall log passwords in the audit file.
      The portal shall not log passwords in any file, trace, report or crash dump. | The portal shall log passwords.
      The portal shall prevent logging of passwords. | The portal shall log passwords.
    `),
  )("is wary of %s and %s", (a, b) => {
    expect(wary(a, b)).toBe(true);
  });

  it("is symmetric, and sets no text against itself", () => {
    const words = fc.constantFrom(...[...OPPOSED, ...AGREEING].flat().flatMap((text) => text.split(" ")));
    const text = fc
      .array(fc.oneof(words, words, fc.string({ unit: "binary" })), { maxLength: 25 })
      .map((some) => some.join(" "));
    fc.assert(
      fc.property(text, text, (a, b) => {
        expect(conflicts(a, b)).toBe(conflicts(b, a));
        expect(wary(a, a)).toBe(false);
      }),
    );
  });
});
