FROM node:22-slim AS build
WORKDIR /app
COPY . .
# Installing also builds it.
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/catalogs catalogs
RUN install -d -o node -g node -m 700 /data
USER node
VOLUME /data
EXPOSE 4871
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:4871/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["node", "dist/cli/main.js"]
# Set REQFUSE_URL to the https address at which users reach it.
CMD ["serve", "--data", "/data", "--host", "0.0.0.0"]
